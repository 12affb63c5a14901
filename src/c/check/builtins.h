#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// Declares the typedef names that every translation unit starts with.
void declareBuiltinTypes(Checker& checker);

/// Declares the builtin function that `name` names, if there is one.
Function* declareBuiltin(Checker& checker, Name* name);

/// The type of a function that is called without a declaration: the library's own, or else `int ()`.
QualType implicitFunctionType(Checker& checker, llvm::StringRef name);

/// Finishes a call whose arguments are converted if the builtin has a prototype, and are as written if not.
/// The result need not be a call.
Expr* checkBuiltinCall(Checker& checker, CallExpr& expr, llvm::MutableArrayRef<Expr*> arguments);

/// `__builtin_bit_cast` or `__builtin_convertvector`, which take a type.
Expr* checkBuiltinConversion(Checker& checker, const Token& keyword, Expr* operand, QualType to);

} // namespace trefoil::c
