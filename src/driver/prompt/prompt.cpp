#include "driver/prompt/prompt.h"

#include "backend/llvm_diagnostics.h"
#include "backend/startup.h"
#include "driver/ir_reader.h"
#include "driver/languages.h"
#include "driver/messages.h"
#include "driver/outputs.h"
#include "driver/prompt/inspection.h"
#include "driver/prompt/live_program.h"
#include "driver/prompt/messages.h"
#include "driver/prompt/module_edits.h"
#include "driver/prompt/scheme_prompt.h"
#include "scheme/language.h"
#include "support/failure.h"
#include "support/file_names.h"
#include "support/messages.h"
#include "support/output_file.h"
#include "support/source_excerpt.h"
#include "target/architectures.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::prompt {
namespace {

/// The first thing in the text, for failures that have no place of their own.
Place startOf(const SourceText& text) {
  if (text.path != Typed::Path) return {text.path.str()};
  const llvm::StringRef line = text.bytes.split('\n').first.rtrim();
  const uint32_t column = line.size() - line.ltrim().size() + 1;
  return {text.path.str(), text.firstLine, column, column, column, partToKeep(line, column)};
}

class Engine final : public Prompt {
public:
  Engine(const Language& language, Request request, Target target, Host& host)
      : language_(language), request_(std::move(request)), target_(std::move(target)), host_(host),
        diagnostics_(sources_, request_.warnings),
        compilation_{target_, request_.source, request_.code, sources_, diagnostics_, times_} {}

  bool start() override {
    reportFailures(startProgram(), diagnostics_);
    if (!diagnostics_.hasErrors()) dialogue_ = language_.makeDialogue(compilation_);
    return flush();
  }

  bool isComplete(llvm::StringRef text) override { return dialogue_->isComplete(text); }
  std::optional<int> bracketsOpenedBy(llvm::StringRef lines) override {
    return dialogue_->bracketsOpenedBy(lines);
  }
  bool isDefined(llvm::StringRef name) override { return definitions_.contains(dialogue_->symbolOf(name)); }
  bool isPartOfName(char byte) const override {
    return llvm::isAlnum(byte) || byte == '_' || !llvm::isASCII(byte);
  }
  std::vector<std::string> complete(llvm::StringRef prefix) override { return dialogue_->complete(prefix); }
  StageTimes takeTimes() override { return std::exchange(times_, {}); }

  void evaluate(Typed input) override { evaluateItems(input.copyTo(sources_)); }

  void load(llvm::StringRef path) override {
    const llvm::ErrorOr<SourceText> text = sources_.read(asFileName(path));
    if (text) return evaluateItems(*text);
    diagnostics_.report({}, msg::CannotRead, path, text.getError());
    flush();
  }

  std::string inspect(View view, Typed subject) override {
    std::string shown;
    llvm::raw_string_ostream out(shown);
    const llvm::StringRef name = subject.text.trim();
    text_ = subject.copyTo(sources_);
    if (view != View::Tree && isDefined(name)) {
      const std::unique_ptr<llvm::LLVMContext> context = makeContext();
      inspector().print(*definitions_.extract(dialogue_->symbolOf(name), *context), view, out);
    } else if (view != View::Tree || !dialogue_->printDefinition(name, out)) {
      for (dialogue_->beginInput(text_); dialogue_->checkNext(); flush()) {
        if (!diagnostics_.hasErrors()) printItem(view, out);
        dialogue_->discard();
      }
    }
    flush();
    return shown;
  }

  void save(llvm::StringRef path) override {
    const llvm::SmallString<0> object = inspector().makeObject(*makeContext());
    if (!diagnostics_.hasErrors()) reportFailures(write(path, object), diagnostics_);
    flush();
  }

private:
  llvm::Error startProgram() {
    std::unique_ptr<Jit> jit;
    if (llvm::Error error = Jit::create(target_, request_.link).moveInto(jit)) return error;
    std::vector<LinkInput> inputs;
    for (const Input& input : request_.inputs) inputs.push_back({input.kind, input.name});
    for (const llvm::StringRef library : language_.libraries)
      inputs.push_back({LinkInput::Kind::Library, library.str()});
    if (llvm::Error error = jit->link(inputs)) return error;
    program_.emplace(std::move(jit), request_, compilation_, host_.exits());
    return llvm::Error::success();
  }

  /// Hands the diagnostics to the host. False if there were errors.
  bool flush() {
    const bool succeeded = !diagnostics_.hasErrors();
    host_.report(diagnostics_.take());
    return succeeded;
  }

  void reportAtInput(llvm::Error error) {
    llvm::handleAllErrors(std::move(error), [&](std::unique_ptr<llvm::ErrorInfoBase> one) {
      Diagnostic diagnostic = toDiagnostic(llvm::Error(std::move(one)));
      diagnostic.place = startOf(text_);
      diagnostics_.add(std::move(diagnostic));
    });
  }

  /// A context keeps each constant and type that it has ever seen, so every item gets its own.
  std::unique_ptr<llvm::LLVMContext> makeContext() {
    auto context = std::make_unique<llvm::LLVMContext>();
    routeDiagnostics(*context, ModuleOrigin::FrontEnd, text_, diagnostics_);
    return context;
  }

  Inspector inspector() { return {compilation_, *dialogue_, definitions_}; }

  void evaluateItems(const SourceText& text) {
    text_ = text;
    for (dialogue_->beginInput(text); dialogue_->checkNext();) {
      const std::optional<LiveProgram::Loaded> loaded =
          diagnostics_.hasErrors() ? std::nullopt : compileItem();
      if (!loaded) dialogue_->discard();
      flush();
      if (loaded && !run(*loaded)) return;
    }
    flush();
  }

  std::optional<LiveProgram::Loaded> compileItem() {
    const std::unique_ptr<llvm::LLVMContext> context = makeContext();
    const bool isSsa = wantsSsa(compilation_.target, request_.code, request_.emit);
    const std::unique_ptr<llvm::Module> module =
        dialogue_->lower(*context, isSsa ? VariableStorage::Ssa : VariableStorage::StackSlots);
    if (request_.verifyIr && !diagnostics_.hasErrors()) verifyIr(*module, text_, diagnostics_);
    if (diagnostics_.hasErrors()) return std::nullopt;

    const Definitions::Snapshot snapshot = Definitions::snapshotOf(*module);
    LiveProgram::Loaded loaded;
    reportAtInput(program_->load(*module, ++lastId_).moveInto(loaded));
    if (diagnostics_.hasErrors()) return std::nullopt;
    dialogue_->keep();
    definitions_.add(lastId_, snapshot);
    for (const std::string& function : loaded.replacedInLibraries) recompileCallersOf(function);
    return loaded;
  }

  /// They call the library's function directly, or have what LLVM knows of it built in.
  void recompileCallersOf(llvm::StringRef function) {
    for (const ModuleId id : definitions_.modulesThatMayUse(function)) {
      const std::unique_ptr<llvm::LLVMContext> context = makeContext();
      const std::unique_ptr<llvm::Module> module = definitions_.read(id, *context);
      const llvm::Function* callee = module->getFunction(function);
      if (!callee || !callee->isDeclarationForLinker()) continue;
      removeConstructors(*module);
      reportAtInput(program_->load(*module, id).takeError());
    }
  }

  bool run(const LiveProgram::Loaded& loaded) {
    {
      const StageTimer timed(times_, "run");
      reportAtInput(host_.run([&] { program_->run(loaded); }));
    }
    reportAtInput(program_->release(loaded));
    return flush();
  }

  void printItem(View view, llvm::raw_ostream& out) {
    if (view == View::Tree) return dialogue_->printItem(out);
    const std::unique_ptr<llvm::LLVMContext> context = makeContext();
    const std::unique_ptr<llvm::Module> module = dialogue_->lower(*context, VariableStorage::Ssa);
    if (!diagnostics_.hasErrors()) inspector().print(*module, view, out);
  }

  llvm::Error write(llvm::StringRef path, llvm::StringRef object) {
    Compiled session;
    for (const SourceFile& file : sources_.files())
      if (file.identity.getFile() != 0) session.filesRead.push_back({file.identity, file.path.str()});
    if (llvm::Error error = checkNotAnInput(path, request_, target_, session)) return error;
    if (llvm::Error error = checkNotASource(path)) return error;
    return writeOutputFile(path, object);
  }

  const Language& language_;
  const Request request_;
  const Target target_;
  Host& host_;
  SourceManager sources_;
  Diagnostics diagnostics_;
  StageTimes times_;
  const Compilation compilation_;
  std::unique_ptr<Dialogue> dialogue_;
  std::optional<LiveProgram> program_;
  Definitions definitions_;
  SourceText text_; ///< The input at hand.
  ModuleId lastId_ = 0;
};

llvm::Expected<const Language&> findLanguage(llvm::StringRef name) {
  std::vector<llvm::StringRef> choices;
  for (const Language* language : languages()) {
    if (!language->makeDialogue && language != &scheme::language()) continue;
    if (language->name == name) return *language;
    choices.push_back(language->name);
  }
  return failure(msg::NoPrompt, name, llvm::join(choices, ", "));
}

/// Checks the options as they would be checked for a file in this language.
llvm::Error checkOptions(Request request, const Language& language) {
  request.inputs = {{LinkInput::Kind::File, "-", language.name.str()}};
  return findSources(request).takeError();
}

} // namespace

llvm::Expected<std::unique_ptr<Prompt>> Prompt::create(llvm::StringRef languageName, const Request& request,
                                                       Host& host) {
  llvm::Expected<const Language&> language = findLanguage(languageName);
  if (!language) return language.takeError();
  if (llvm::Error error = checkOptions(request, *language)) return error;
  llvm::Expected<Target> target = selectTarget(request.target);
  if (!target) return target.takeError();
  if (!isHost(target->triple)) return failure(msg::CannotRunTarget, request.target.triple);
  prepareLlvm();
  Request own = request;
  own.source = optionsFor(*language, request.source);
  if (!language->makeDialogue) return makeSchemePrompt(std::move(own), std::move(*target), host);
  return std::make_unique<Engine>(*language, std::move(own), std::move(*target), host);
}

} // namespace trefoil::prompt
