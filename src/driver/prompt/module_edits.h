#pragma once

// Small operations on modules that the parts of the prompt share.

#include <llvm/IR/Module.h>

namespace trefoil::prompt {

/// Whether later modules can use what this defines.
bool isSharedDefinition(const llvm::GlobalValue& global);

/// An alias of a function counts too.
inline bool isFunction(const llvm::GlobalValue& global) { return global.getValueType()->isFunctionTy(); }

/// A copy of the list, for loops that add to it.
llvm::SmallVector<llvm::GlobalValue*> globalsOf(llvm::Module& module);

/// Makes the uses of `global` refer to a new declaration, but for aliases and those that `staysDirect` picks.
llvm::GlobalValue& divertUses(llvm::GlobalValue& global, const llvm::Twine& name,
                              llvm::function_ref<bool(const llvm::Use&)> staysDirect = nullptr);

/// Leaves only a declaration under the name of `global`. The definition goes with removeUnused.
void withdrawDefinition(llvm::GlobalValue& global);

void removeUnused(llvm::Module& module);

/// Removes the lists of what is to be called at the start and at the end.
void removeConstructors(llvm::Module& module);

} // namespace trefoil::prompt
