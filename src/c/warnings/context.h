#pragma once

#include "c/preprocess/preprocessor.h"
#include "c/tree/stmt.h"
#include "c/warnings/messages.h"

#include <llvm/ADT/DenseMap.h>

#include <functional>

namespace trefoil::c {

/// What the warnings share.
class WarningContext {
public:
  explicit WarningContext(Preprocessor& preprocessor) : env(preprocessor.env), preprocessor_(preprocessor) {}

  /// Whether the warning may be on. Ask before any costly search for one that is off by default.
  bool wants(const DiagnosticForm& form);
  /// Whether the text is in the body or in an argument of a macro. Macros often make code that looks odd.
  bool isFromMacro(Location location) {
    return location.isInMacro() || preprocessor_.macroArguments.contains(location);
  }

  template <typename... Args>
  Diagnostics::Builder report(Mark mark, const TypedDiagnostic<Args...>& form,
                              std::type_identity_t<Args>... args) {
    return env.diagnostics.report(mark, form, args...);
  }

  /// For a fault that does no harm in code that cannot run, such as `if (sizeof x > 4) x >>= 32`.
  template <typename... Args>
  [[gnu::cold, gnu::noinline]] void reportIfReached(const Expr& expr, Mark mark,
                                                    const TypedDiagnostic<Args...>& form,
                                                    std::type_identity_t<Args>... args) {
    if (!env.diagnostics.wouldReport(form, mark.caret)) return;
    postponed.push_back({&expr, [this, mark, &form, ... kept = keep(args)] { report(mark, form, kept...); }});
  }

  struct Postponed {
    const Expr* expr;
    std::function<void()> report;
  };

  Environment& env;
  const Function* function = nullptr; ///< Null at file scope.
  std::vector<Postponed> postponed;

private:
  template <typename T> static T keep(T value) { return value; }
  static std::string keep(llvm::StringRef text) { return text.str(); }

  Preprocessor& preprocessor_;
  llvm::DenseMap<const DiagnosticForm*, bool> wanted_;
  unsigned pragmasSeen_ = 0;
};

inline bool WarningContext::wants(const DiagnosticForm& form) {
  if (std::exchange(pragmasSeen_, preprocessor_.enablingPragmas) != preprocessor_.enablingPragmas)
    wanted_.clear();
  const auto [entry, isNew] = wanted_.try_emplace(&form);
  if (isNew) entry->second = env.diagnostics.mayReport(form);
  return entry->second;
}

} // namespace trefoil::c
