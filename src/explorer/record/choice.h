#pragma once

#include "explorer/record/subject.h"

#include <llvm/Support/Error.h>

namespace trefoil::explorer {

/// The function that --function names, either as the source does or by its symbol.
class FunctionChoice {
public:
  /// Runs the front end, to learn where the functions are.
  explicit FunctionChoice(Subject& subject);

  bool hasSymbol(llvm::StringRef symbol) const;
  bool hasText(const Spot& spot) const;

  /// The error to give if a stage has nothing of the function.
  llvm::Error explainAbsence() const;
  /// What the front end reported.
  const Compiled& checked() const { return checked_.compiled; }
  bool isInSource() const { return !chosen_.empty(); }

private:
  llvm::StringRef name_;
  llvm::StringRef path_;
  Watched checked_;
  std::vector<const Definition*> chosen_; ///< Scheme's libraries may each define the name.
};

/// What `show` prints for the explorer's goals.
struct Shown {
  Compiled compiled;
  bool hasFunction = false;
};

} // namespace trefoil::explorer
