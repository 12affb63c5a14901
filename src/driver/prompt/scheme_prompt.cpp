#include "driver/prompt/scheme_prompt.h"

#include "backend/optimize.h"
#include "driver/messages.h"
#include "driver/prompt/messages.h"
#include "eval/evaluator.h"
#include "scheme/read/source_reader.h"
#include "scheme/tree/printer.h"
#include "support/file_names.h"
#include "support/messages.h"
#include "target/system_paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/Module.h>

#include <dlfcn.h>

namespace trefoil::prompt {
namespace {

using scheme::Program;

class SchemePrompt final : public Prompt {
public:
  SchemePrompt(Request request, Target target, Host& host)
      : request_(std::move(request)), target_(std::move(target)), host_(host) {}

  bool start() override {
    SourceManager noSources;
    Diagnostics diagnostics(noSources, request_.warnings);
    for (const Input& input : request_.inputs) diagnostics.report({}, msg::UnusedLinkerInput, input.name);
    startEvaluator(diagnostics);
    const bool succeeded = !diagnostics.hasErrors();
    host_.report(diagnostics.take());
    return succeeded && flush();
  }

  bool isComplete(llvm::StringRef text) override { return scheme::isComplete(text); }
  std::optional<int> bracketsOpenedBy(llvm::StringRef lines) override {
    return scheme::bracketsOpenedBy(lines);
  }
  bool isDefined(llvm::StringRef name) override { return definitionOf(name) != nullptr; }
  bool isPartOfName(char byte) const override {
    return !llvm::StringRef(" \t\r\n()[]'`,\";|").contains(byte);
  }
  StageTimes takeTimes() override { return std::exchange(evaluator_->times, {}); }

  std::vector<std::string> complete(llvm::StringRef prefix) override {
    std::vector<std::string> names;
    topLevel().forEachName([&](scheme::Key key) {
      if (!key.second && key.first->text().starts_with(prefix)) names.push_back(key.first->text().str());
    });
    return names;
  }

  void evaluate(Typed input) override { evaluateForms(input.copyTo(evaluator_->sources)); }

  void load(llvm::StringRef path) override {
    const llvm::ErrorOr<SourceText> text = evaluator_->sources.read(asFileName(path));
    if (text) return evaluateForms(*text);
    evaluator_->diagnostics.report({}, msg::CannotRead, path, text.getError());
    flush();
  }

  std::string inspect(View view, Typed subject) override {
    llvm::SmallString<0> shown;
    llvm::raw_svector_ostream out(shown);
    if (const scheme::Binding* definition = definitionOf(subject.text.trim())) {
      print({*definition}, view, out);
    } else {
      const Program program = expand(evaluator_->read(subject.copyTo(evaluator_->sources)));
      if (!evaluator_->diagnostics.hasErrors()) print(program, view, out);
      evaluator_->interaction.discard();
    }
    flush();
    return shown.str().str();
  }

  void save(llvm::StringRef /*path*/) override {
    evaluator_->diagnostics.report({}, msg::CannotSaveScheme);
    flush();
  }

private:
  void startEvaluator(Diagnostics& diagnostics) {
    const std::string folder = runtimeFolder(target_.triple);
    void* library = dlopen((folder + "/" + datum::RuntimeServices::LibraryName).c_str(), RTLD_NOW);
    runtime_ = static_cast<datum::RuntimeServices*>(library ? dlsym(library, datum::RuntimeServices::Symbol)
                                                            : nullptr);
    if (!runtime_) {
      diagnostics.report({}, msg::NoSchemeRuntime, dlerror());
      return;
    }
    evaluator_.emplace(eval::Options{target_, request_.source, request_.code, request_.warnings, folder, "",
                                     request_.verifyIr, request_.emit.allowsBaseline},
                       *runtime_);
    if (const std::error_code error = evaluator_->error())
      diagnostics.report({}, msg::CannotReserveStack, Translator::RequiredStackSize >> 20, error);
    else
      topLevel();
  }

  /// Hands the diagnostics to the host. False if there were errors.
  bool flush() {
    const bool succeeded = !evaluator_->diagnostics.hasErrors();
    host_.report(evaluator_->diagnostics.take());
    return succeeded;
  }

  const scheme::TopLevel& topLevel() {
    return evaluator_->interaction.topLevel(datum::Evaluator::InteractionEnvironment);
  }

  const scheme::Binding* definitionOf(llvm::StringRef name) {
    const scheme::Entry* entry =
        topLevel().find({evaluator_->interaction.session().names.intern(name), nullptr});
    return entry ? definitions_.lookup(entry->meaning.variable()) : nullptr;
  }

  Program expand(scheme::Forms forms) {
    const StageTimer timed(evaluator_->times, "expand");
    scheme::Interaction& interaction = evaluator_->interaction;
    return interaction.expand(forms, datum::Evaluator::InteractionEnvironment, interaction.session().arena);
  }

  void evaluateForms(const SourceText& text) {
    // By now the host has set its signal handlers, so the runtime's will be asked first.
    if (!std::exchange(isMachineStarted_, true)) runtime_->start(*evaluator_);
    for (const scheme::Syntax* form : evaluator_->read(text)) {
      const Program program = expand(form);
      const datum::Reply code = evaluator_->commit(program, text.path);
      flush();
      if (code.modules.empty()) continue;
      rememberDefinitions(program);
      if (!run(code)) return;
    }
    flush();
  }

  void rememberDefinitions(const Program& program) {
    for (const scheme::Binding& form : program.forms) {
      const auto* assignment = llvm::dyn_cast<scheme::Assignment>(form.value);
      if (assignment && assignment->isDefinition) definitions_[assignment->variable] = &form;
    }
  }

  bool run(const datum::Reply& code) {
    const StageTimer timed(evaluator_->times, "run");
    bool isFinished = false;
    host_.runManaged([&] { return isFinished = runtime_->runAndPrint(code); },
                     runtime_->machine->stopRequest);
    return isFinished;
  }

  void print(const Program& program, View view, llvm::raw_pwrite_stream& out) {
    if (view == View::Tree) return scheme::printProgram(program, out);
    const OptimizationLevel level = request_.code.optimization;
    llvm::LLVMContext context;
    const std::unique_ptr<llvm::Module> module =
        evaluator_->loader.lower(program, Typed::Path, context, level);
    if (evaluator_->diagnostics.hasErrors()) return;
    CodeGenerator& generator = evaluator_->loader.generatorFor(level);
    if (view != View::Ir) optimize(*module, generator);
    if (view == View::Assembly) return generator.emit(*module, MachineCode::Assembly, out);
    module->print(out, nullptr);
  }

  const Request request_;
  const Target target_;
  Host& host_;
  const datum::RuntimeServices* runtime_ = nullptr;
  std::optional<eval::Evaluator> evaluator_;
  bool isMachineStarted_ = false;
  llvm::DenseMap<const scheme::Variable*, const scheme::Binding*> definitions_; ///< The latest of each.
};

} // namespace

std::unique_ptr<Prompt> makeSchemePrompt(Request request, Target target, Host& host) {
  return std::make_unique<SchemePrompt>(std::move(request), std::move(target), host);
}

} // namespace trefoil::prompt
