#pragma once

// Expressions that are truths, and expressions that choose.

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// Whether the expression is a truth: only ever 0 or 1.
inline bool isCondition(const Expr& expr) {
  return expr.kind == ExprKind::Logical || expr.op == TokenKind::Exclaim ||
         (isComparison(expr.op) && !expr.type->isVector());
}

/// The truth of any scalar expression, as an i1.
llvm::Value* emitCondition(FunctionLowering& state, const Expr& expr);

/// Branches on the truth of an expression, without making values for `&&`, `||` and `!`.
void emitBranch(FunctionLowering& state, const Expr& expr, ir::JumpTarget& whenTrue,
                ir::JumpTarget& whenFalse);

/// An aggregate goes to `destination`.
llvm::Value* emitConditional(FunctionLowering& state, const ConditionalExpr& expr, ir::Address destination);

} // namespace trefoil::c
