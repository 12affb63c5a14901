#pragma once

#include "support/diagnostics.h"

#include <map>

namespace trefoil {

/// Whether -W takes this name, as a warning, a group, or one of clang's that has no effect here.
bool isKnownWarning(llvm::StringRef name);
/// Empty if no known name is like this one.
llvm::StringRef nearestWarning(llvm::StringRef name);

/// Decides, from the command line and the pragmas, what becomes of a diagnostic at each place in the source.
///
/// A warning may be found long after its place was read, so the rules of every place are kept. Each pragma
/// makes a new state, and notes it at its own place and at the #include lines that led there.
class WarningPolicy {
public:
  WarningPolicy(SourceManager& sources, const WarningOptions& options)
      : sources_(sources), options_(options) {}

  const WarningOptions& options() const { return options_; }
  /// Nothing if the diagnostic is to be dropped.
  std::optional<Severity> severityAt(const DiagnosticForm& form, Location location) const;
  bool mayReport(const DiagnosticForm& form) const;

  void addRule(WarningOptions::Rule rule, SourceRange pragma);
  void push() { pushed_.push_back(current_); }
  bool pop(SourceRange pragma);

private:
  using Rules = std::vector<WarningOptions::Rule>;
  using State = uint32_t; ///< An index in `states_`.
  /// The states that hold from one place on. A use of a macro with pragmas has several, since the places of
  /// its arguments do not tell which side of a pragma they are on. The mildest counts.
  using States = llvm::SmallVector<State, 1>;

  std::optional<Severity> severityUnder(const DiagnosticForm& form, const Rules& pragmas) const;
  States statesAt(Location location) const;
  void change(State next, SourceRange pragma);

  SourceManager& sources_;
  const WarningOptions& options_;
  std::vector<Rules> states_{1};
  State current_ = 0;
  std::vector<State> pushed_;
  std::map<uint32_t, States> changes_; ///< By Location.
  Rules enabledByPragmas_;
};

} // namespace trefoil
