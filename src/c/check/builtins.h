#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// Declares the typedef names that every translation unit starts with.
void declareBuiltinTypes(Checker& checker);

/// Declares the builtin function that `name` names, if there is one.
Function* declareBuiltin(Checker& checker, Name* name);

/// The type of a function that is called without a declaration: the library's own, or else `int ()`.
QualType implicitFunctionType(Checker& checker, llvm::StringRef name);

/// Checks what a builtin's signature cannot say, and converts the arguments of one that has none.
bool checkBuiltinCall(Checker& checker, CallExpr& call, llvm::MutableArrayRef<Expr*> arguments);

} // namespace trefoil::c
