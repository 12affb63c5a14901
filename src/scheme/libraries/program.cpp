#include "scheme/libraries/program.h"

#include "scheme/expand/body.h"

#include <llvm/Support/Path.h>

namespace trefoil::scheme {
namespace {

bool beginsWith(const Syntax* form, Keyword keyword) {
  const Identifier* head = headOf(*form);
  return head && head->name->text() == infoOf(keyword).name;
}
bool isImport(const Syntax* form) { return beginsWith(form, Keyword::Import); }
bool isLibrary(const Syntax* form) { return beginsWith(form, Keyword::DefineLibrary); }

/// An import holds for the whole file, wherever it stands.
std::vector<const Syntax*> withImportsFirst(Forms forms) {
  std::vector<const Syntax*> first;
  std::vector<const Syntax*> later;
  for (const Syntax* form : forms) (isImport(form) || isLibrary(form) ? first : later).push_back(form);
  llvm::append_range(first, later);
  return first;
}

/// The whole file is one body, which a macro of the course's library takes.
const Syntax* wrapForCourse(Forms forms, Session& session) {
  const SourceRange range = forms.empty() ? SourceRange() : forms.back()->range;
  const Syntax* keyword = makeIdentifier(session.names.intern("cmsc430-program"), range, session.arena);
  return makeList(keyword, range, session.arena, makeList(forms, range, session.arena));
}

Program expandForms(Libraries& libraries, std::vector<const Syntax*> forms) {
  Session& session = libraries.session;
  TopLevel top;
  Expander expander(session, top);
  Program program;
  program.isRunnable = forms.empty() || !llvm::all_of(forms, isLibrary);
  if (session.isBootstrap() && !program.isRunnable && forms.size() == 1) {
    program.unit = libraries.defineUnit(expander, *forms.front());
    forms.clear();
  }
  if (session.isCourse()) forms = {wrapForCourse(forms, session)};
  if (program.isRunnable && llvm::none_of(forms, isImport)) libraries.importDefaults(expander);

  const std::vector<Binding> own = expandTopLevel(expander, withImportsFirst(forms));
  if (!program.isRunnable) libraries.instantiateDefined();
  std::vector<Binding> all = libraries.foreign().forms();
  llvm::append_range(all, libraries.newForms());
  llvm::append_range(all, own);
  program.forms = session.arena.copy(all);
  program.foreign = libraries.foreign().uses();
  return program;
}

/// A body is expanded in two rounds, but people read the messages of a file from the top down.
void sortByLine(Diagnostics& diagnostics) {
  std::vector<Diagnostic> all = diagnostics.take();
  std::vector<std::string> paths;
  std::multimap<std::pair<size_t, uint32_t>, const Diagnostic*> sorted;
  for (const Diagnostic& diagnostic : all) {
    const Place place = diagnostic.place.value_or(Place());
    const size_t file = llvm::find(paths, place.path) - paths.begin();
    if (file == paths.size()) paths.push_back(place.path);
    sorted.emplace(std::pair(file, place.line), &diagnostic);
  }
  for (const Diagnostic* diagnostic : llvm::make_second_range(sorted)) diagnostics.add(*diagnostic);
}

} // namespace

Program expandFile(Libraries& libraries, const SourceText& text, StageTimes& times) {
  Session& session = libraries.session;
  std::vector<const Syntax*> forms;
  {
    const StageTimer timer(times, "parse");
    forms = session.read(text);
  }
  if (session.diagnostics.hasErrors()) return {};
  const StageTimer timer(times, "expand");
  libraries.addFolder(llvm::sys::path::parent_path(text.path));
  const Program program = expandForms(libraries, std::move(forms));
  if (!session.diagnostics.hasErrors()) session.procedures.checkCalls(session.diagnostics);
  sortByLine(session.diagnostics);
  return program;
}

} // namespace trefoil::scheme
