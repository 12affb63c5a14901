#pragma once

// What operators do to objects of atomic type. All of it is sequentially consistent.

#include "c/lower/places.h"

namespace trefoil::c {

llvm::Value* loadAtomic(FunctionLowering& state, const Place& place);
void storeAtomic(FunctionLowering& state, const Place& place, llvm::Value* value);
/// Copies a struct or a union where one of the two places is atomic.
void copyAtomically(FunctionLowering& state, const Place& to, const Place& from);

/// Carries out `update`, whose right side has given `operand`, and returns the old value and the new.
/// `compute` takes the one to the other.
std::pair<llvm::Value*, llvm::Value*> updateAtomic(FunctionLowering& state, const Place& place,
                                                   const UpdateExpr& update, llvm::Value* operand,
                                                   llvm::function_ref<llvm::Value*(llvm::Value*)> compute);

/// Initializing is not atomic. This clears the padding, which takes part in comparisons, and gives the place
/// of the value.
Place prepareAtomic(FunctionLowering& state, const Place& place);

} // namespace trefoil::c
