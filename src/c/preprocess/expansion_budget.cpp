#include "c/preprocess/expansion_budget.h"

#include "c/lex/messages.h"

namespace trefoil::c {

bool ExpansionBudget::refuse(llvm::StringRef what, size_t limit) {
  diagnostics_.report(use_, msg::OverLimit, what, limit);
  diagnostics_.giveUp();
  return false;
}

} // namespace trefoil::c
