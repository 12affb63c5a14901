#pragma once

namespace llvm {
class Function;
}

namespace trefoil::c {

/// Moves the compound literals of a prompt's statements from the stack to static storage, if a pointer to
/// them may outlive the input. The action is never entered twice, so nothing else changes.
void makeLiteralsLast(llvm::Function& action);

} // namespace trefoil::c
