#include "c/lower/conditions.h"

#include "c/lower/aggregates.h"
#include "c/lower/arithmetic.h"
#include "c/lower/values.h"

namespace trefoil::c {
namespace {

llvm::Value* emitComparison(FunctionLowering& state, const Expr& expr) {
  llvm::Value* left = emitScalar(state, *leftOf(expr));
  llvm::Value* right = emitScalar(state, *rightOf(expr));
  state.locate(expr.location);
  return applyComparison(state, expr.op, left, right, leftOf(expr)->type);
}

llvm::Value* emitLogical(FunctionLowering& state, const Expr& expr) {
  ir::FunctionBuilder& builder = state.builder;
  const bool isOr = expr.op == TokenKind::PipePipe;
  ir::JumpTarget right{isOr ? "or.right" : "and.right"};
  ir::JumpTarget end{isOr ? "or.end" : "and.end"};
  emitBranch(state, *leftOf(expr), isOr ? end : right, isOr ? right : end);

  llvm::Value* value = builder.place(right) ? emitCondition(state, *rightOf(expr)) : nullptr;
  llvm::BasicBlock* last = builder.isReachable() ? builder.GetInsertBlock() : nullptr;
  const bool mayBeDecidedEarly = end.block != nullptr;
  if (!builder.place(end)) builder.continueInDeadCode();
  if (!last || !mayBeDecidedEarly) return last ? value : builder.getInt1(isOr);
  llvm::PHINode* phi = builder.CreatePHI(builder.getInt1Ty(), 2);
  for (llvm::BasicBlock* from : llvm::predecessors(end.block))
    phi->addIncoming(from == last ? value : builder.getInt1(isOr), from);
  return phi;
}

} // namespace

llvm::Value* emitCondition(FunctionLowering& state, const Expr& expr) {
  if (!isCondition(expr)) return isNonZero(state, emitScalar(state, expr));
  if (expr.kind == ExprKind::Logical) return emitLogical(state, expr);
  if (expr.kind == ExprKind::Binary) return emitComparison(state, expr);
  return state.builder.CreateNot(emitCondition(state, *operandOf(expr)));
}

void emitBranch(FunctionLowering& state, const Expr& expr, ir::JumpTarget& whenTrue,
                ir::JumpTarget& whenFalse) {
  if (expr.op == TokenKind::Exclaim) return emitBranch(state, *operandOf(expr), whenFalse, whenTrue);
  if (expr.kind != ExprKind::Logical)
    return state.builder.branch(emitCondition(state, expr), whenTrue, whenFalse);
  const bool isOr = expr.op == TokenKind::PipePipe;
  ir::JumpTarget right{isOr ? "or.right" : "and.right"};
  emitBranch(state, *leftOf(expr), isOr ? whenTrue : right, isOr ? right : whenFalse);
  if (state.builder.place(right)) emitBranch(state, *rightOf(expr), whenTrue, whenFalse);
}

llvm::Value* emitConditional(FunctionLowering& state, const ConditionalExpr& expr, ir::Address destination) {
  ir::FunctionBuilder& builder = state.builder;
  if (as<IntegerExpr>(expr.whenTrue) && as<IntegerExpr>(expr.whenFalse)) {
    llvm::Value* condition = emitCondition(state, *expr.condition);
    return builder.CreateSelect(condition, emitScalar(state, *expr.whenTrue),
                                emitScalar(state, *expr.whenFalse));
  }

  ir::JumpTarget whenTrue{"cond.true"};
  ir::JumpTarget whenFalse{"cond.false"};
  llvm::Value* shared = expr.whenTrue ? nullptr : emitScalar(state, *expr.condition);
  if (shared)
    builder.branch(isNonZero(state, shared), whenTrue, whenFalse);
  else
    emitBranch(state, *expr.condition, whenTrue, whenFalse);

  const auto emitArm = [&](const Expr* arm) -> llvm::Value* {
    if (arm) return emitValue(state, *arm, destination);
    return expr.type->isVoid() ? nullptr : convertScalar(state, shared, expr.condition->type, expr.type);
  };
  ir::Join join(builder, "cond.end");
  if (builder.place(whenTrue)) join.add(emitArm(expr.whenTrue));
  if (builder.place(whenFalse)) join.add(emitArm(expr.whenFalse));
  return join.finish(expr.type->isValue() ? state.typeOf(expr) : nullptr);
}

} // namespace trefoil::c
