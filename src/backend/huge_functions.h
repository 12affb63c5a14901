#pragma once

// Many of LLVM's passes take time with the square of a block's or a function's size. Generated code can be so
// large that a build would not end.

namespace llvm {
class Module;
} // namespace llvm

namespace trefoil {

/// Before the optimiser: has it pass over functions that are past the limits in docs/builds.md.
void exemptHugeFunctions(llvm::Module& module);
/// Whether LLVM's quickest code generator has to do: the module has such a function, and nothing else but, in
/// a part, the static functions that only that one calls.
bool needsQuickestGenerator(const llvm::Module& module, bool isPart);

/// Before LLVM's code generator, in any function: makes a very long block a chain of shorter ones.
void cutLongBlocks(llvm::Module& module);

} // namespace trefoil
