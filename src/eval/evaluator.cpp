#include "eval/evaluator.h"

#include "eval/hot_procedures.h"
#include "support/file_names.h"
#include "support/messages.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace trefoil::eval {
namespace {

using namespace scheme;
using datum::Reply;

constexpr llvm::StringLiteral DatumPath = "<eval>";

/// Such a form runs nothing, so the forms after it cannot depend on its having run.
bool isInert(const Syntax& form) {
  const Identifier* head = headOf(form);
  if (!head) return false;
  const llvm::StringRef keyword = head->name->text();
  if (keyword == "define-syntax" || keyword == "define-record-type") return true;
  const auto* rest = llvm::dyn_cast<PairSyntax>(llvm::cast<PairSyntax>(form).cdr);
  if (keyword != "define" || !rest) return false;
  const auto* last = llvm::dyn_cast<PairSyntax>(rest->cdr);
  if (llvm::isa<PairSyntax>(rest->car) || !last || !llvm::isa<PairSyntax>(last->car)) return true;
  const llvm::StringRef maker = spellingOf(*llvm::cast<PairSyntax>(last->car)->car);
  return maker == "lambda" || maker == "quote";
}

std::string oneLineFor(const Diagnostic& error) {
  if (!error.place || error.place->line == 0 || error.place->path == DatumPath) return error.text;
  return llvm::formatv("{0}:{1}:{2}: {3}", error.place->path, error.place->line, error.place->column,
                       error.text);
}

} // namespace

Evaluator::Evaluator(Options given, const datum::RuntimeServices& runtime)
    : options(std::move(given)), diagnostics(sources, options.warnings),
      compilation{options.target, options.source, options.code, sources, diagnostics, times},
      interaction(compilation, options.runtimeFolder,
                  [&runtime] { return reinterpret_cast<uint64_t>(runtime.makeRoot(datum::Unassigned)); }),
      loader(compilation, interaction.libraries(), options.runtimeFolder + "/" + runtime.LibraryName,
             options.verifiesIr, options.hasShortcuts),
      runtime_(runtime), datumPlace_(sources.enter(sources.copy(DatumPath, ""))->start),
      planner_(loader, sources, runtime, datumPlace_) {
  interaction.libraries().addFolder(options.programFolder);
}

std::vector<const Syntax*> Evaluator::read(const SourceText& text) {
  interaction.libraries().addFolder(llvm::sys::path::parent_path(text.path));
  std::vector<const Syntax*> forms = interaction.session().read(text);
  if (diagnostics.hasErrors()) forms.clear();
  return forms;
}

void Evaluator::load(const Program& program, llvm::StringRef path, OptimizationLevel level) {
  if (datum::Module* module = loader.load(program, path, level)) plan_.modules.push_back(module);
}

void Evaluator::prepare(const Program& program, llvm::StringRef path) {
  if (!diagnostics.hasErrors() && !program.forms.empty()) {
    if (std::optional<Plan> plan =
            options.hasShortcuts ? planner_.plan(program, path != DatumPath) : std::nullopt)
      plan_ = std::move(*plan);
    else if (!diagnostics.hasErrors())
      load(program, path, loader.levelFor(program));
  }
  diagnostics.hasErrors() ? interaction.discard() : interaction.keep();
}

Reply Evaluator::success() const {
  return {Reply::Outcome::Success,
          {},
          plan_.modules,
          {plan_.image, plan_.root, plan_.walker},
          kept_,
          reply_.number};
}

Reply Evaluator::commit(const Program& program, llvm::StringRef path) {
  plan_ = {};
  prepare(program, path);
  return success();
}

/// Only the first error is passed on, and no warning.
Reply Evaluator::answer(llvm::function_ref<void()> work) {
  reply_ = {};
  plan_ = {};
  kept_.clear();
  stack_.run(work);
  for (const Diagnostic& diagnostic : diagnostics.take()) {
    if (diagnostic.severity != Severity::Error) continue;
    message_ = oneLineFor(diagnostic);
    return {reply_.outcome == Reply::Outcome::Success ? Reply::Outcome::Error : reply_.outcome, message_};
  }
  return success();
}

LiveData Evaluator::liveData() {
  return {runtime_, interaction.session().names, scratch_, {datumPlace_, datumPlace_}};
}

Reply Evaluator::makeEnvironment(datum::Value importSets) {
  return answer([&] {
    char* start = scratch_.position();
    const auto [number, program] =
        interaction.addEnvironment(*elementsOf(liveData().syntaxFor(importSets), scratch_));
    reply_.number = number;
    prepare(program, DatumPath);
    scratch_.rewind(start);
  });
}

Reply Evaluator::compile(datum::Value expression, size_t environment) {
  return answer([&] {
    char* start = scratch_.position();
    LiveData data = liveData();
    const Program program = interaction.expand(&data.syntaxFor(expression), environment, scratch_);
    const bool isRemembered = interaction.bindsAnything();
    data.restoreConstants(program);
    prepare(program, DatumPath);
    // A plan holds its constants itself, but a macro or machine code does not.
    if (plan_.image.empty() || isRemembered) kept_ = data.takePinned();
    if (!isRemembered) scratch_.rewind(start);
  });
}

Reply Evaluator::compileProcedure(datum::Value walked, datum::Value arguments) {
  return answer([&] {
    char* start = scratch_.position();
    LiveData data = liveData();
    const auto [program, level] = recoverProcedure(walked, arguments, data, scratch_);
    load(program, DatumPath, level);
    kept_ = data.takePinned();
    scratch_.rewind(start);
  });
}

Reply Evaluator::openSource(std::string_view path) {
  return answer([&] {
    llvm::ErrorOr<SourceText> text = std::errc::no_such_file_or_directory;
    if (path.find('\0') == std::string_view::npos) text = sources.read(asFileName(path));
    reply_.outcome = text ? Reply::Outcome::ReadError : Reply::Outcome::FileError;
    if (!text) {
      diagnostics.report({}, trefoil::msg::CannotRead, path, text.getError());
      return;
    }
    reply_.number = sourceForms_.size();
    for (const Syntax* form : read(*text)) sourceForms_.push_back({form, text->path});
    sourceForms_.push_back({nullptr, text->path});
  });
}

/// A row of definitions is expanded as one, so that each sees the others.
Reply Evaluator::compileSource(size_t position, size_t environment) {
  return answer([&] {
    std::vector<const Syntax*> forms;
    for (; sourceForms_[position].form && (forms.empty() || isInert(*forms.back())); ++position)
      forms.push_back(sourceForms_[position].form);
    reply_.number = sourceForms_[position].form ? position : EndOfSource;
    prepare(interaction.expand(forms, environment, interaction.session().arena), sourceForms_[position].path);
  });
}

} // namespace trefoil::eval
