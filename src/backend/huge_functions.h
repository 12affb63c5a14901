#pragma once

// Many of LLVM's passes take time with the square of a block's or a function's size. Generated code can be so
// large that a build would not end.

namespace llvm {
class Module;
} // namespace llvm

namespace trefoil {

/// Before the optimiser: has it pass over functions that are past the limits in docs/builds.md.
void exemptHugeFunctions(llvm::Module& module);
/// Then the quickest of LLVM's code generators has to do. Such a function mostly has a part to itself.
bool hasExemptFunction(const llvm::Module& module);

/// Before any of them.
void cutLongBlocks(llvm::Module& module);

} // namespace trefoil
