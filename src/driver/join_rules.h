#pragma once

// Files that are optimised as one must behave as if each had been compiled alone. LLVM's linker does not see
// to all of that.

#include <llvm/ADT/ArrayRef.h>

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace trefoil {

bool canBeJoined(llvm::Module& module);

/// Keeps what is private to a file from mattering to the others. Call it before the next is read into the
/// context.
void isolate(llvm::Module& module, size_t number);

/// Whether they say the same of what none of them defines, since only one declaration will be left.
bool agreeOnDeclarations(llvm::ArrayRef<std::unique_ptr<llvm::Module>> modules);

} // namespace trefoil
