#pragma once

// How the definitions of a module depend on each other, for those who take it apart.

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace trefoil {

/// Calls `visit` with each use that a function's code or a global's value makes of `used`, also through
/// constants, and with that function or global.
void forEachUser(const llvm::Value& used,
                 llvm::function_ref<void(const llvm::GlobalValue& user, const llvm::Use& use)> visit);

/// Calls `visit` with definitions that must be in one object: an alias and what it stands for, and a function
/// and what holds the addresses of its labels.
void forEachInseparablePair(
    const llvm::Module& module,
    llvm::function_ref<void(const llvm::GlobalValue&, const llvm::GlobalValue&)> visit);

/// The call that `use` is the callee of, if any.
const llvm::CallBase* callThrough(const llvm::Use& use);

/// LLVM, or a front end, tells namesakes apart by a dot and a number.
llvm::StringRef withoutNumber(llvm::StringRef symbol);

} // namespace trefoil
