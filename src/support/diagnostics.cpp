#include "support/diagnostics.h"

#include "support/diagnostic_policy.h"
#include "support/messages.h"
#include "support/source_excerpt.h"
#include "support/source_manager.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace trefoil {
namespace {

/// A longer trail keeps its two ends.
constexpr size_t MaxMacroTrail = 6;

/// The whole name of the macro whose expansion holds `inMacro`, where it was used.
SourceRange nameOfUse(const SourceManager& sources, Location inMacro) {
  const Expansion& expansion = sources.expansionOf(inMacro);
  return {expansion.use, expansion.use + expansion.nameLength};
}

/// Moves a mark out of macros, to the text that the user wrote.
Mark liftToFile(const SourceManager& sources, Mark mark) {
  while (mark.caret.isInMacro()) mark.caret = sources.expansionOf(mark.caret).use;
  while (mark.range.begin.isInMacro()) mark.range.begin = nameOfUse(sources, mark.range.begin).begin;
  while (mark.range.end.isInMacro()) mark.range.end = nameOfUse(sources, mark.range.end).end;
  return mark;
}

/// A macro that uses its argument twice makes one mistake show twice.
bool repeats(const Diagnostic& next, const Diagnostic& last) {
  return next.text == last.text && next.place && last.place && next.place->line == last.place->line &&
         next.place->column == last.place->column && next.place->path == last.place->path;
}

} // namespace

std::string diagnosticText(std::error_code code) {
  std::string text = code.message();
  text.front() = llvm::toLower(text.front());
  return text;
}

std::string formatMessage(const DiagnosticForm& form, llvm::ArrayRef<std::string> args) {
  std::string text;
  for (const char* next = form.format; *next; ++next) {
    if (*next == '%' && llvm::isDigit(next[1]))
      text += args[*++next - '0'];
    else
      text += *next;
  }
  return text;
}

Diagnostics::Builder Diagnostics::Builder::fix(llvm::StringRef replacement) {
  if (!owner_) return *this;
  owner_->reported_.back().fix = replacement.str();
  return *this;
}

Diagnostics::Builder Diagnostics::Builder::at(Place place) {
  if (owner_) owner_->reported_.back().place = std::move(place);
  return *this;
}

void Diagnostics::Builder::endWith(llvm::StringRef text) {
  if (!owner_) return;
  owner_->reported_.back().text += text;
  owner_->reported_.back().option.clear();
}

Diagnostics::Diagnostics(SourceManager& sources, const WarningOptions& options)
    : sources_(sources), policy_(std::make_unique<WarningPolicy>(sources, options)) {}

Diagnostics::~Diagnostics() = default;

void Diagnostics::reportUnknownOptions() {
  for (const WarningOptions::Rule& rule : policy_->options().rules) {
    if (isKnownWarning(rule.option)) continue;
    Builder unknown = report({}, msg::UnknownWarning, rule.option);
    if (const llvm::StringRef nearest = nearestWarning(rule.option); !nearest.empty())
      unknown.note({}, msg::NearestWarning, nearest);
  }
}

bool Diagnostics::mayReport(const DiagnosticForm& form) const { return policy_->mayReport(form); }

bool Diagnostics::wouldReport(const DiagnosticForm& form, Location location) const {
  return policy_->severityAt(form, location).has_value();
}

void Diagnostics::addRule(WarningOptions::Rule rule, SourceRange pragma) {
  policy_->addRule(std::move(rule), pragma);
}

void Diagnostics::pushRules() { policy_->push(); }

bool Diagnostics::popRules(SourceRange pragma) { return policy_->pop(pragma); }

std::optional<Place> Diagnostics::placeOf(Mark mark) {
  if (!mark.caret.isValid()) return std::nullopt;
  mark = liftToFile(sources_, mark);
  const Position position = sources_.positionOf(mark.caret);
  const Location lineStart{mark.caret.raw - (position.column - 1)};
  const llvm::StringRef text = sources_.textFrom(lineStart);
  Place place{position.path.str(), position.line,   position.column,
              position.column,     position.column, partToKeep(text, position.column)};
  if (mark.range.begin.raw > mark.caret.raw || mark.caret.raw >= mark.range.end.raw) return place;

  // Only the part of the range that lies on the caret's line is underlined.
  const llvm::StringRef marked = text.take_front(mark.range.end.raw - lineStart.raw);
  const size_t lineEnd = std::min(marked.find_first_of("\r\n", position.column - 1), marked.size());
  const uint32_t begin = mark.range.begin.raw - std::min(mark.range.begin.raw, lineStart.raw);
  const uint32_t indent = marked.size() - marked.ltrim().size();
  place.beginColumn = std::min(position.column, std::max(begin, indent) + 1);
  place.endColumn = std::max<uint32_t>(position.column, lineEnd + 1);
  return place;
}

void Diagnostics::addMacroTrail(Diagnostic& diagnostic, Mark mark) {
  llvm::SmallVector<Mark> trail;
  for (; mark.caret.isInMacro(); mark = nameOfUse(sources_, mark.caret))
    if (!sources_.isInSystemHeader(sources_.spellingOf(mark.caret))) trail.push_back(mark);
  if (trail.size() > MaxMacroTrail)
    trail.erase(trail.begin() + MaxMacroTrail / 2, trail.end() - MaxMacroTrail / 2);

  for (const Mark& step : llvm::reverse(trail)) {
    const Expansion& expansion = sources_.expansionOf(step.caret);
    const auto inBody = [&](Location end) {
      const bool sameExpansion = end.isInMacro() && &sources_.expansionOf(end) == &expansion;
      return sources_.spellingOf(sameExpansion ? end : step.caret);
    };
    const llvm::StringRef name =
        sources_.textFrom(sources_.spellingOf(expansion.use)).take_front(expansion.nameLength);
    const Mark spelled{inBody(step.caret), {inBody(step.range.begin), inBody(step.range.end)}};
    diagnostic.notes.push_back({formatMessage(msg::ExpandedFromMacro, {name.str()}), placeOf(spelled), ""});
  }
}

Diagnostics::Builder Diagnostics::add(Mark mark, const DiagnosticForm& form,
                                      llvm::ArrayRef<std::string> args) {
  const std::optional<Severity> severity = policy_->severityAt(form, mark.caret);
  if (!severity || muted_ || gaveUp_) return Builder(nullptr);

  Diagnostic diagnostic;
  diagnostic.severity = *severity;
  hasOwnErrors_ |= *severity == Severity::Error && form.severity == Severity::Error;
  if (*severity == Severity::Error && errorCount_ == MaxErrors) {
    diagnostic.text = formatMessage(msg::TooManyErrors, {diagnosticText(MaxErrors)});
    add(std::move(diagnostic));
    giveUp();
    return Builder(nullptr);
  }
  diagnostic.text = formatMessage(form, args);
  diagnostic.option = form.option;
  diagnostic.place = placeOf(mark);
  if (!reported_.empty() && repeats(diagnostic, reported_.back())) return Builder(nullptr);
  for (const SourceFile* file = sources_.positionOf(mark.caret).file; file;
       file = sources_.positionOf(file->includedFrom).file)
    if (std::optional<Place> include = placeOf(file->includedFrom))
      diagnostic.includeTrail.insert(diagnostic.includeTrail.begin(), std::move(*include));
  addMacroTrail(diagnostic, mark);
  add(std::move(diagnostic));
  return Builder(this);
}

void Diagnostics::add(Diagnostic diagnostic) {
  errorCount_ += diagnostic.severity == Severity::Error;
  reported_.push_back(std::move(diagnostic));
}

void Diagnostics::addNote(Mark mark, const DiagnosticForm& form, llvm::ArrayRef<std::string> args) {
  reported_.back().notes.push_back({formatMessage(form, args), placeOf(mark), ""});
}

} // namespace trefoil
