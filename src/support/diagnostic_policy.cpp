#include "support/diagnostic_policy.h"

#include "support/nearest_name.h"
#include "support/source_manager.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil {
namespace {

using enum WarningOptions::Request;

/// Names are kept as text with spaces between, which needs no relocations when the program starts.
constexpr llvm::StringLiteral OffByDefault = " "
#define OFF(names) names " "
#include "support/diagnostic_names.def"
    ;

constexpr llvm::StringLiteral KnownNames = " "
#define ON(names) names " "
#define OFF(names) names " "
#define GROUP(name, members) name " "
#define WITHOUT_EFFECT(names) names " "
#include "support/diagnostic_names.def"
    ;

struct Group {
  llvm::StringLiteral name;
  llvm::StringLiteral members;
};
constexpr Group Groups[] = {
#define GROUP(name, members) {name, " " members " "},
#include "support/diagnostic_names.def"
};

/// `list` has a space on each side of every name.
bool lists(llvm::StringRef list, llvm::StringRef name) {
  if (name.empty() || name.contains(' ')) return false;
  for (size_t at = list.find(name); at != llvm::StringRef::npos; at = list.find(name, at + 1))
    if (list[at - 1] == ' ' && list[at + name.size()] == ' ') return true;
  return false;
}

/// Whether an option with this name applies to `warning`.
bool covers(llvm::StringRef name, llvm::StringRef warning) {
  if (name == warning || name == "everything") return true;
  const Group* group = std::ranges::find(Groups, name.empty() ? "extra" : name, &Group::name);
  return group != std::end(Groups) &&
         llvm::any_of(llvm::split(group->members.trim(), ' '),
                      [&](llvm::StringRef member) { return covers(member, warning); });
}

} // namespace

bool isKnownWarning(llvm::StringRef name) {
  return name.empty() || lists(KnownNames, name) || name.starts_with("frame-larger-than=") ||
         name.starts_with("undef-prefix=") || name.starts_with("large-by-value-copy=") ||
         name.starts_with("larger-than=");
}

llvm::StringRef nearestWarning(llvm::StringRef name) {
  NearestName nearest(name);
  for (const llvm::StringRef known : llvm::split(KnownNames.trim(), ' ')) nearest.consider(known);
  return nearest.best();
}

std::optional<Severity> WarningPolicy::severityUnder(const DiagnosticForm& form, const Rules& pragmas) const {
  const bool isWarning = form.severity != Severity::Error;
  bool isEnabled = !lists(OffByDefault, form.option);
  bool isError = !isWarning || options_.asErrors;
  for (const auto& [name, request] : llvm::concat<const WarningOptions::Rule>(options_.rules, pragmas)) {
    if (name == "format=0" && covers("format", form.option)) isEnabled = false;
    if (!covers(name, form.option) || (name == "everything" && !isWarning)) continue;
    if (request != NotAsError) isEnabled = request != Disable;
    if (request == AsError || request == NotAsError) isError = request == AsError;
  }
  if (!isEnabled || (options_.silenced && (isWarning || !isError))) return std::nullopt;
  return isError ? Severity::Error : Severity::Warning;
}

WarningPolicy::States WarningPolicy::statesAt(Location location) const {
  if (changes_.empty()) return {current_};
  for (location = sources_.useOf(location); location.isValid();) {
    const SourceFile& file = *sources_.positionOf(location).file;
    if (const auto after = changes_.upper_bound(location.raw);
        after != changes_.begin() && std::prev(after)->first >= file.start.raw)
      return std::prev(after)->second;
    location = file.includedFrom;
  }
  return {current_};
}

std::optional<Severity> WarningPolicy::severityAt(const DiagnosticForm& form, Location location) const {
  if (!*form.option) return form.severity;
  // A header's own #warning is meant for whoever includes it.
  if (form.severity != Severity::Error && *form.option != '#' &&
      (sources_.isInSystemHeader(location) || sources_.isInSystemHeader(sources_.spellingOf(location))))
    return std::nullopt;
  std::optional<Severity> mildest = Severity::Error;
  for (const State state : statesAt(location))
    mildest = std::min(mildest, severityUnder(form, states_[state]));
  return mildest;
}

bool WarningPolicy::mayReport(const DiagnosticForm& form) const {
  return severityUnder(form, enabledByPragmas_).has_value();
}

void WarningPolicy::addRule(WarningOptions::Rule rule, SourceRange pragma) {
  const auto addTo = [&](Rules& rules) {
    llvm::erase_if(rules,
                   [&](const auto& old) { return old.option == rule.option && old.request == rule.request; });
    rules.push_back(rule);
  };
  if (rule.request != Disable) addTo(enabledByPragmas_);
  Rules rules = states_[current_];
  addTo(rules);
  states_.push_back(std::move(rules));
  change(states_.size() - 1, pragma);
}

bool WarningPolicy::pop(SourceRange pragma) {
  if (pushed_.empty()) return false;
  change(pushed_.back(), pragma);
  pushed_.pop_back();
  return true;
}

void WarningPolicy::change(State next, SourceRange pragma) {
  const State previous = std::exchange(current_, next);
  if (!pragma.begin.isValid()) return;
  changes_.try_emplace(pragma.begin.raw, States{previous}).first->second.push_back(next);
  for (Location after = pragma.end; after.isValid();) {
    const SourceFile& file = *sources_.positionOf(after).file;
    changes_.try_emplace(file.start.raw, States{previous});
    changes_[after.raw] = {next};
    after = file.includedFrom.isValid() ? sources_.useOf(file.includedFrom) + 1 : Location();
  }
}

} // namespace trefoil
