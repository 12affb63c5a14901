#pragma once

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// Evaluates an expression of scalar or vector type, or of type void, for which it returns null.
llvm::Value* emitScalar(FunctionLowering& state, const Expr& expr);

/// Evaluates any expression for its side effects.
void emitIgnored(FunctionLowering& state, const Expr& expr);

} // namespace trefoil::c
