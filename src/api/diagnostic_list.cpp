#include "api/diagnostic_list.h"

#include "support/diagnostic_printer.h"
#include "support/failure.h"

namespace trefoil::api {
namespace {

trefoil_severity publicForm(Severity severity) {
  if (severity == Severity::Error) return TREFOIL_SEVERITY_ERROR;
  return severity == Severity::Warning ? TREFOIL_SEVERITY_WARNING : TREFOIL_SEVERITY_NOTE;
}

} // namespace

void DiagnosticList::clear() {
  entries_.clear();
  texts_.Reset();
}

void DiagnosticList::add(Diagnostic diagnostic) {
  const auto keep = [&](llvm::StringRef text) { return llvm::StringSaver(texts_).save(text).data(); };
  const std::vector<Message> notes = std::exchange(diagnostic.notes, {});
  const Place place = diagnostic.place.value_or(Place());
  std::string text = renderDiagnostic(diagnostic, DiagnosticStyle::Plain);
  // An error at run time has a place, but no source to show.
  if (place.line != 0 && place.beginColumn == 0) text.resize(text.find('\n') + 1);
  entries_.push_back({publicForm(diagnostic.severity), place.line, place.column, keep(place.path),
                      keep(diagnostic.text), keep(diagnostic.option), keep(text)});
  for (const Message& note : notes) add(Diagnostic{note, Severity::Note});
}

bool DiagnosticList::add(llvm::Error error) {
  if (!error) return false;
  add(toDiagnostic(std::move(error)));
  return true;
}

} // namespace trefoil::api
