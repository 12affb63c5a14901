#include "driver/compile.h"

#include "backend/control_flow_graph.h"
#include "backend/extraction.h"
#include "backend/inline_assembly.h"
#include "backend/llvm_diagnostics.h"
#include "backend/optimize.h"
#include "driver/array_loop.h"
#include "driver/generation.h"
#include "driver/imports.h"
#include "driver/ir_reader.h"
#include "driver/join_rules.h"
#include "driver/languages.h"
#include "support/activity.h"
#include "support/failure.h"
#include "support/line_stand_ins.h"
#include "support/messages.h"
#include "support/observer.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/FileSystem.h>

namespace trefoil {
namespace {

bool printsIr(Goal goal) {
  return goal == Goal::Ir || goal == Goal::ControlFlowGraph || goal == Goal::OptimizedIr;
}

bool makesObject(Goal goal) { return goal == Goal::Object || goal == Goal::Linked || goal == Goal::Loaded; }

VariableStorage storageFor(const Request& request, const Target& target) {
  if (makesObject(request.goal) && wantsSsa(target, request.code, request.emit)) return VariableStorage::Ssa;
  const bool isForReading = request.goal == Goal::Ir || request.goal == Goal::ControlFlowGraph;
  return isForReading || request.code.isOptimizing() ? VariableStorage::Ssa : VariableStorage::StackSlots;
}

SourceOptions sourceOptionsFor(const Source& source, const Request& request) {
  SourceOptions options = request.source;
  options.isPreprocessed |= source.input->name.ends_with(".i");
  return source.language ? optionsFor(*source.language, std::move(options)) : options;
}

/// The stages of one source, and everything that they build.
class Pipeline {
public:
  Pipeline(const Source& source, const Request& request, const Target& target, const CompileOptions& how)
      : source_(source), request_(request), mayBeJoined_(how.mayBeJoined),
        options_(sourceOptionsFor(source, request)), diagnostics_(sources_, request.warnings),
        compilation_{target,       options_,      request.code,          sources_,
                     diagnostics_, result_.times, request.emit.observer, &imports_},
        maker_(request, target, how.resources ? *how.resources : noResources_, result_.times),
        sourceFlags_(how.resources ? llvm::StringRef(how.resources->options.sourceFlags) : "") {}

  Compiled run() {
    if (read()) {
      if (request_.goal == Goal::FrontEndStage)
        printStage();
      else if (makeModule())
        finishModule();
    }
    result_.succeeded = !diagnostics_.hasErrors();
    // What comes from the cache skips the later stages, so they must have nothing to say.
    if (!collectDiagnostics() && !cacheKey_.empty()) maker_.cache()->keep(cacheKey_, result_.bytes);
    for (const SourceFile& file : sources_.files())
      result_.filesRead.push_back({file.identity, file.path.str(), file.isSystem});
    return std::move(result_);
  }

private:
  Observer* observer() const { return compilation_.observer; }
  bool keepsValueNames() const { return observer() || printsIr(request_.goal); }
  StageTimer timer(llvm::StringRef stage) { return {result_.times, stage}; }

  /// Whether there were any.
  bool collectDiagnostics() {
    const std::vector<Diagnostic> reported = diagnostics_.take();
    llvm::append_range(result_.diagnostics, reported);
    return !reported.empty();
  }

  bool read() {
    const StageTimer timed = timer("read");
    const Input& input = *source_.input;
    const llvm::ErrorOr<SourceText> text = observer()   ? observer()->begin(sources_)
                                           : input.text ? sources_.copy(input.name, *input.text)
                                                        : sources_.read(input.name);
    if (!text) {
      diagnostics_.report({}, msg::CannotRead, source_.input->name, text.getError());
      return false;
    }
    text_ = *text;
    result_.filesRead.push_back({text_.identity, text_.path.str()});
    return true;
  }

  void printStage() { findStage(*source_.language, request_.stage)->print(compilation_, text_, out_); }

  llvm::LLVMContext& makeContext(ModuleOrigin origin) {
    context_ = std::make_unique<llvm::LLVMContext>();
    routeDiagnostics(*context_, origin, text_, diagnostics_);
    return *context_;
  }

  /// False if there is nothing more to do.
  bool makeModule() {
    if (source_.kind == Source::Kind::FrontEnd) {
      translate();
    } else {
      const StageTimer timed = timer("parse IR");
      module_ = readIr(text_, compilation_.target, makeContext(ModuleOrigin::Ir), diagnostics_);
    }
    return module_ && !diagnostics_.hasErrors() && request_.goal != Goal::Check;
  }

  void translate() {
    if (makesObject(request_.goal) && !mayBeJoined_ && maker_.wantsLineStandIns(text_))
      compilation_.lineStandIns = &lineStandIns_;
    translator_ = source_.language->makeTranslator(compilation_);
    translator_->check(text_);
    if (diagnostics_.hasErrors()) return;
    if (!request_.header.empty() && source_.language->hasCDeclarations) {
      llvm::raw_string_ostream out(result_.cDeclarations);
      translator_->printCDeclarations(out);
    }
    if (request_.goal == Goal::Check || findInCache()) return;
    makeContext(ModuleOrigin::FrontEnd).setDiscardValueNames(!keepsValueNames());
    module_ = translator_->lower(*context_, storageFor(request_, compilation_.target));
    if (const auto& function = source_.input->mappedFunction)
      reportFailures(addArrayLoop(*module_, *function, request_, compilation_.target), diagnostics_);
    if (!diagnostics_.hasErrors())
      imports_.joinTo(*module_, storageFor(request_, compilation_.target),
                      request_.code.isOptimizing() && request_.goal != Goal::Ir);
    if (!request_.verifyIr || diagnostics_.hasErrors()) return;
    const StageTimer timed = timer("verify");
    verifyIr(*module_, text_, diagnostics_);
  }

  /// The front end has run, so its warnings have been given, and its searches for headers are up to date.
  bool findInCache() {
    const Cache* cache = makesObject(request_.goal) ? maker_.cache() : nullptr;
    if (!cache) return false;
    const StageTimer timed = timer("look in the cache");
    collectDiagnostics();
    llvm::SmallString<128> folder;
    if (request_.code.debugInfo) std::ignore = llvm::sys::fs::current_path(folder);
    Digest digest = maker_.settings().add(mayBeJoined_ ? "member" : "source");
    digest.add(sourceFlags_).add(source_.language->name).add(folder);
    for (const llvm::StringRef observation : sources_.observations()) digest.add(observation);
    std::optional<llvm::SmallString<0>> known = cache->find(digest.name());
    result_.times.counts["files from the cache"] += known ? 1 : 0;
    if (!known) cacheKey_ = digest.name();
    if (!known) return false;
    result_.bytes = std::move(*known);
    if (llvm::identify_magic(result_.bytes) == llvm::file_magic::bitcode)
      result_.form = Compiled::Form::Bitcode;
    return true;
  }

  void finishModule() {
    context_->setDiscardValueNames(!keepsValueNames());
    if (observer()) observer()->lowered(*module_);
    if (makesObject(request_.goal)) return makeObject();
    CodeGenerator generator(compilation_.target, request_.code, request_.emit);
    if (request_.goal != Goal::Ir) {
      const StageTimer timed = timer("optimize");
      optimize(*module_, generator);
    }
    if (diagnostics_.hasErrors()) return;
    if (observer()) observer()->optimized(*module_);
    const StageTimer timed = timer("emit");
    switch (request_.goal) {
    case Goal::Ir:
    case Goal::OptimizedIr: module_->print(out_, nullptr); break;
    case Goal::ControlFlowGraph: printControlFlowGraph(*module_, out_); break;
    case Goal::Bitcode: llvm::WriteBitcodeToFile(*module_, out_); break;
    case Goal::Assembly: generator.emit(*module_, MachineCode::Assembly, out_); break;
    default: generator.emit(*module_, MachineCode::Object, out_); break;
    }
  }

  void makeObject() {
    const bool isFrontEnds = source_.kind == Source::Kind::FrontEnd;
    if ((!cacheKey_.empty() || mayBeJoined_) && assemblyReadsFiles(*module_)) {
      cacheKey_.clear();
    } else if (mayBeJoined_ && isFrontEnds && canBeJoined(*module_)) {
      result_.form = Compiled::Form::Bitcode;
      return writeBitcode(*module_, result_.bytes);
    }
    const auto route = [&](llvm::LLVMContext& context) {
      routeDiagnostics(context, ModuleOrigin::FrontEnd, text_, diagnostics_);
    };
    reportFailures(isFrontEnds ? maker_.make(*module_, route, out_, compilation_.lineStandIns)
                               : maker_.make(*module_, nullptr, out_),
                   diagnostics_);
  }

  const Source& source_;
  const Request& request_;
  const bool mayBeJoined_;
  const SourceOptions options_;
  Compiled result_;
  llvm::raw_svector_ostream out_{result_.bytes};
  SourceManager sources_;
  Diagnostics diagnostics_;
  LineStandIns lineStandIns_;
  Imports imports_{compilation_, request_};
  Compilation compilation_;
  Resources noResources_;
  const ObjectMaker maker_;
  const llvm::StringRef sourceFlags_;
  std::string cacheKey_; ///< If the result is to be kept.
  SourceText text_;
  std::unique_ptr<llvm::LLVMContext> context_;
  std::unique_ptr<llvm::Module> module_;
  std::unique_ptr<Translator> translator_;
};

} // namespace

Compiled compile(const Source& source, const Request& request, const Target& target,
                 const CompileOptions& options) {
  const Activity activity([&](llvm::raw_ostream& out) { out << "compiling '" << source.input->name << "'"; });
  auto pipeline = std::make_unique<Pipeline>(source, request, target, options);
  Compiled result = pipeline->run();
  if (options.skipTeardown) llvm::BuryPointer(std::move(pipeline));
  return result;
}

} // namespace trefoil
