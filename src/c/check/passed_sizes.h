#pragma once

// `pass_object_size` on a pointer parameter makes each caller work out `__builtin_object_size` of its
// argument, and pass that in a hidden parameter, which comes next.

#include "c/check/checker.h"

namespace trefoil::c {

/// Makes the hidden parameter.
Variable* declarePassedSize(Checker& checker, Variable& parameter);

/// The arguments, with those for the function's hidden parameters among them.
llvm::MutableArrayRef<Expr*> withPassedSizes(Checker& checker, QualType function,
                                             llvm::ArrayRef<Expr*> arguments);

/// What a call to `__builtin_object_size` comes to if it asks for a size that was passed; otherwise null.
Expr* findPassedSize(Checker& checker, const CallExpr& call);

} // namespace trefoil::c
