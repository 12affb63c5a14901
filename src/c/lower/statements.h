#pragma once

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// Lowers the function's block, and the return at its end.
void lowerBody(FunctionLowering& state);

/// An aggregate result goes to `destination`.
llvm::Value* emitStatements(FunctionLowering& state, const StatementsExpr& expr, ir::Address destination);

} // namespace trefoil::c
