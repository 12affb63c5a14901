#include "driver/driver.h"

#include "backend/link/quick/quick_linker.h"
#include "backend/link/system_linker.h"
#include "driver/assembly.h"
#include "driver/dependencies.h"
#include "driver/header.h"
#include "driver/instrumentation.h"
#include "driver/joining.h"
#include "driver/messages.h"
#include "driver/outputs.h"
#include "driver/precompiled_headers.h"
#include "driver/runtimes.h"
#include "support/failure.h"
#include "support/messages.h"
#include "support/output_file.h"
#include "support/workers.h"
#include "target/architectures.h"

#include <llvm/Support/FileSystem.h>

#include <map>

namespace trefoil {
namespace {

/// Build systems look for these very words.
std::string headerSearchText(const SourceOptions& options, const Target& target) {
  std::string text = "#include \"...\" search starts here:\n";
  const auto add = [&](llvm::ArrayRef<std::string> folders) {
    for (const std::string& folder : folders) text += " " + folder + "\n";
  };
  add(options.quoteFolders);
  text += "#include <...> search starts here:\n";
  add(options.includeFolders);
  add(options.systemFolders);
  if (options.standardIncludes) add(target.systemIncludeFolders);
  add(options.lastFolders);
  return text + "End of search list.\n";
}

class Driver {
public:
  Driver(Request request, Substitute substitute)
      : request_(std::move(request)), substitute_(substitute), diagnostics_(noSources_, request_.warnings) {}

  Outcome run() {
    if (llvm::Error error = plan()) return {Status::WrongCall, {toDiagnostic(std::move(error))}};
    reportFailures(carryOut(), diagnostics_);
    if (diagnostics_.hasErrors()) outcome_.status = Status::FaultInInput;
    outcome_.diagnostics = diagnostics_.take();
    return std::move(outcome_);
  }

private:
  bool joinsInputs() const { return request_.goal == Goal::Linked || request_.goal == Goal::Loaded; }

  /// Finds all that is wrong with the request itself, before any work is done.
  llvm::Error plan() {
    if (llvm::Error error = findSources(request_).moveInto(sources_)) return error;
    if (llvm::Error error = selectTarget(request_.target).moveInto(target_)) return error;
    const auto header = std::ranges::find(sources_, true, &Source::isHeader);
    if (request_.goal == Goal::Linked && header != sources_.end() &&
        std::ranges::all_of(sources_, &Source::isHeader))
      request_.goal = Goal::Object;
    if (joinsInputs() && header != sources_.end()) return failure(msg::HeaderIsNotCode, header->input->name);
    if (llvm::Error error = checkTarget()) return error;
    if (!joinsInputs() && request_.goal != Goal::Check)
      if (llvm::Error error = separateOutputs(request_, sources_).moveInto(outputs_)) return error;
    return request_.header.empty() ? llvm::Error::success() : checkHeader(request_, sources_, outputs_);
  }

  llvm::Error checkTarget() const {
    const llvm::StringRef name = request_.target.triple;
    for (const Source& source : sources_)
      if (source.language && source.language->supportsTarget &&
          !source.language->supportsTarget(target_.triple))
        return failure(msg::UnsupportedTarget, source.input->name, name, source.language->name);
    if (request_.goal == Goal::Loaded && !isHost(target_.triple)) return failure(msg::CannotRunTarget, name);
    if (request_.goal == Goal::Linked && !isGnuLinux(target_.triple))
      return failure(msg::CannotLinkTarget, name);
    return llvm::Error::success();
  }

  llvm::Error carryOut() {
    diagnostics_.reportUnknownOptions();
    if (diagnostics_.hasErrors()) return llvm::Error::success();
    if (llvm::Error error = includePrecompiledHeaders(request_)) return error;
    if (request_.isVerbose && !sources_.empty()) outcome_.log += headerSearchText(request_.source, target_);
    if (llvm::Error error = compileAll()) return error;
    checkLinkerFiles();
    if (llvm::Error error = writeDependencies()) return error;
    if (request_.dependencies.mode == DependencyOptions::Mode::Instead) return llvm::Error::success();
    if (!request_.header.empty() && !diagnostics_.hasErrors())
      if (llvm::Error error = write(request_.header, headerFor(compiled_), FileUse::Data)) return error;
    if (!joinsInputs()) return writeEach();
    if (diagnostics_.hasErrors()) return llvm::Error::success();
    const StageTimer timed(outcome_.times, "link");
    return request_.goal == Goal::Linked ? link() : load();
  }

  Compiled compileOne(const Source& source, const CompileOptions& options) const {
    if (source.kind == Source::Kind::Assembly && !substitute_)
      return compileAssembly(source, request_, target_);
    const bool hasCoverage = request_.code.instrumentation.hasCoverage();
    if (!source.isHeader && !source.isPreprocessed && !hasCoverage)
      return substitute_ ? substitute_(source, request_, target_)
                         : compile(source, request_, target_, options);
    Request own = request_;
    own.source.isPreprocessed |= source.isPreprocessed;
    if (hasCoverage) own.code.instrumentation.coverageStem = coverageStemOf(source, request_);
    if (precompiles(source)) own.goal = Goal::Check;
    return substitute_ ? substitute_(source, own, target_) : compile(source, own, target_, options);
  }

  bool precompiles(const Source& source) const { return source.isHeader && request_.goal == Goal::Object; }

  llvm::Error compileEach(bool mayBeJoined) {
    compiled_.resize(sources_.size());
    resources_.expectWork(sources_.size());
    const auto job = [&](size_t index) {
      // Memory that earlier sources free is used again by later ones.
      const bool skipTeardown = request_.skipTeardown && index + 1 == sources_.size();
      compiled_[index] = compileOne(sources_[index], {skipTeardown, mayBeJoined, &resources_});
      resources_.finishWork();
    };
    if (!request_.hasLargeStack)
      return runJobs(resources_.cores, sources_.size(), affordableStackSize(Translator::RequiredStackSize),
                     job);
    for (size_t index = 0; index < sources_.size(); ++index) job(index);
    return llvm::Error::success();
  }

  llvm::Error compileAll() {
    const bool joins = wantsJoining(request_, sources_);
    llvm::Error error = compileEach(joins);
    if (!error && joins && std::ranges::all_of(compiled_, &Compiled::succeeded) &&
        !join(sources_, compiled_, request_, target_, resources_))
      error = compileEach(/*mayBeJoined=*/false);
    for (Compiled& one : compiled_) {
      for (Diagnostic& diagnostic : one.diagnostics) diagnostics_.add(std::move(diagnostic));
      outcome_.times.add(one.times);
    }
    return error;
  }

  /// The inputs in their order, with objects in place of sources.
  std::vector<LinkInput> linkInputs() const {
    std::vector<LinkInput> inputs;
    size_t next = 0;
    for (const Input& input : request_.inputs) {
      if (next == sources_.size() || sources_[next].input != &input)
        inputs.push_back({input.kind, input.name});
      else if (const Compiled& compiled = compiled_[next++]; compiled.form != Compiled::Form::Joined)
        inputs.push_back({LinkInput::Kind::Compiled, input.name + compiled.companions, compiled.bytes});
    }
    return inputs;
  }

  /// A program that uses nothing of such a library does not pay for loading it.
  void addLanguageLibraries(std::vector<LinkInput>& inputs) const {
    inputs.push_back({LinkInput::Kind::Argument, "--as-needed"});
    for (const Source& source : sources_)
      if (source.language)
        for (const llvm::StringRef name : source.language->libraries)
          inputs.push_back({LinkInput::Kind::Library, name.str()});
    inputs.push_back({LinkInput::Kind::Argument, "--no-as-needed"});
  }

  void checkLinkerFiles() {
    for (const LinkInput& input : linkInputs()) {
      if (input.kind != LinkInput::Kind::File) continue;
      if (const std::error_code error = llvm::sys::fs::access(input.name, llvm::sys::fs::AccessMode::Exist))
        diagnostics_.report({}, msg::CannotRead, input.name, error);
      else if (llvm::sys::fs::is_directory(input.name))
        diagnostics_.report({}, msg::CannotRead, input.name, std::make_error_code(std::errc::is_a_directory));
      else if (!joinsInputs())
        diagnostics_.report({}, msg::UnusedLinkerInput, input.name);
    }
  }

  /// These come before the objects, so that make never finds an object that is newer than its rule.
  llvm::Error writeDependencies() {
    if (request_.dependencies.mode == DependencyOptions::Mode::None) return llvm::Error::success();
    std::map<std::string, std::string> files;
    for (const auto [source, compiled] : llvm::zip(sources_, compiled_)) {
      if (!compiled.succeeded) continue;
      llvm::Expected<std::string> rule = dependencyRuleOf(source, compiled, request_);
      if (!rule) return rule.takeError();
      files[dependencyFileOf(source, request_)] += *rule;
    }
    for (const auto& [path, rules] : files) {
      if (llvm::Error error = checkNotASource(path)) return error;
      if (llvm::Error error = write(path, rules, FileUse::Data)) return error;
    }
    return llvm::Error::success();
  }

  /// A source with errors leaves no file, but what it had printed of a stage can still be read, and a page
  /// shows the errors.
  llvm::Error writeEach() {
    llvm::Error errors = llvm::Error::success();
    for (const auto [output, source, compiled] : llvm::zip(outputs_, sources_, compiled_)) {
      if (precompiles(source)) compiled.bytes = precompiledHeaderFor(source, request_);
      if (compiled.succeeded || (output == "-" && request_.goal == Goal::FrontEndStage) ||
          (request_.goal == Goal::Page && !compiled.bytes.empty()))
        errors = llvm::joinErrors(std::move(errors), write(output, compiled.bytes, FileUse::Data));
    }
    return errors;
  }

  llvm::Error write(llvm::StringRef output, llvm::StringRef bytes, FileUse use) {
    if (output == "-") {
      outcome_.standardOutput += bytes;
      return llvm::Error::success();
    }
    if (llvm::Error error = checkNotAnInput(output, request_, target_, compiled_)) return error;
    if (request_.goal != Goal::FrontEndStage && !(request_.goal == Goal::Assembly && output.ends_with(".S")))
      if (llvm::Error error = checkNotASource(output)) return error;
    return writeOutputFile(output, bytes, use);
  }

  llvm::Error link() {
    const std::string output = linkedOutput(request_);
    std::vector<LinkInput> inputs = linkInputs();
    if (!request_.link.isPartial) {
      if (llvm::Error error = addRuntimes(inputs, request_, target_)) return error;
      if (llvm::Error error = addInstrumentationRuntimes(inputs, request_, target_)) return error;
      addLanguageLibraries(inputs);
    }
    // The system linker merges the equal strings of many objects, which suits a release. Build systems read
    // its command, which -v shows.
    const bool wantsQuickLink = !(request_.code.isOptimizing() && sources_.empty()) && !request_.isVerbose;
    auto product = wantsQuickLink ? linkQuickly(target_, request_.link, inputs) : nullptr;
    if (!product)
      product = runSystemLinker(target_, request_.link, inputs, output, diagnostics_,
                                request_.isVerbose ? &outcome_.log : nullptr);
    const FileUse use = request_.link.isPartial ? FileUse::Data : FileUse::Executable;
    return product ? write(output, product->getBuffer(), use) : llvm::Error::success();
  }

  llvm::Error load() {
    if (llvm::Error error = Jit::create(target_, request_.link, Jit::Memory::Separate, request_.grants)
                                .moveInto(outcome_.jit))
      return error;
    std::vector<LinkInput> inputs = linkInputs();
    if (llvm::Error error = addRuntimes(inputs, request_, target_)) return error;
    if (llvm::Error error = outcome_.jit->link(inputs)) return error;
    return request_.grants ? llvm::Error::success() : outcome_.jit->findMain().moveInto(outcome_.main);
  }

  Request request_;
  Substitute substitute_;
  Resources resources_{request_.resources};
  SourceManager noSources_;
  Diagnostics diagnostics_;
  Target target_;
  std::vector<Source> sources_;
  std::vector<std::string> outputs_; ///< For each source, unless they are joined or only checked.
  std::vector<Compiled> compiled_;   ///< For each source.
  Outcome outcome_;
};

} // namespace

Outcome drive(const Request& request, Substitute substitute) { return Driver(request, substitute).run(); }

} // namespace trefoil
