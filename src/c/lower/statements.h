#pragma once

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// Lowers the function's block, and the return at its end.
void lowerBody(FunctionLowering& state);

/// Runs the cleanups of the scopes that the jump leaves.
void lowerGoto(FunctionLowering& state, const Label& label);

/// An aggregate result goes to `destination`.
llvm::Value* emitStatements(FunctionLowering& state, const StatementsExpr& expr, ir::Address destination);

} // namespace trefoil::c
