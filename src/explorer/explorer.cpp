#include "explorer/explorer.h"

#include "explorer/messages.h"
#include "explorer/page/exploration.h"
#include "explorer/page/page.h"
#include "explorer/record/choice.h"
#include "explorer/terminal/one_function.h"
#include "explorer/terminal/passes.h"
#include "support/failure.h"
#include "support/messages.h"

namespace trefoil::explorer {
namespace {

Compiled failed(Compiled compiled, llvm::Error error) {
  compiled.succeeded = false;
  compiled.bytes.clear();
  compiled.diagnostics.push_back(toDiagnostic(std::move(error)));
  return compiled;
}

Compiled makePage(Subject& subject, const FunctionChoice* choice) {
  Exploration exploration = explore(subject);
  Compiled compiled = std::move(exploration.compiled);
  const auto chosen = llvm::find_if(exploration.functions, [&](const ListedFunction& function) {
    return !choice || choice->hasSymbol(function.symbol);
  });
  if (choice && chosen == exploration.functions.end() && compiled.succeeded)
    return failed(std::move(compiled), choice->explainAbsence());
  compiled.bytes.clear();
  llvm::raw_svector_ostream out(compiled.bytes);
  writePage(exploration, compiled.diagnostics, choice ? chosen - exploration.functions.begin() : -1, subject,
            out);
  return compiled;
}

Compiled show(Subject& subject, const FunctionChoice* choice) {
  Shown shown =
      subject.request.goal == Goal::Passes ? showPasses(subject, choice) : showFunction(subject, *choice);
  if (choice && !shown.hasFunction && shown.compiled.succeeded)
    return failed(std::move(shown.compiled), choice->explainAbsence());
  return std::move(shown.compiled);
}

} // namespace

Compiled compile(const Source& source, const Request& request, const Target& target) {
  const llvm::StringRef path = source.input->name;
  if (request.goal == Goal::Page && source.kind != Source::Kind::FrontEnd)
    return failed({}, failure(msg::NothingToExplore, path));
  if (source.kind == Source::Kind::Assembly) return failed({}, failure(msg::FunctionInAssembly, path));
  SourceManager reader;
  const llvm::ErrorOr<SourceText> text = reader.read(path);
  if (!text) return failed({}, failure(msg::CannotRead, path, text.getError()));

  Subject subject(source, request, target, *text);
  const auto choice = request.function.empty() ? nullptr : std::make_unique<FunctionChoice>(subject);
  return request.goal == Goal::Page ? makePage(subject, choice.get()) : show(subject, choice.get());
}

} // namespace trefoil::explorer
