#include "c/tree/side_effects.h"

#include "c/tree/constant.h"

namespace trefoil::c {

bool mayHaveSideEffects(const Expr& expr) {
  const auto inPart = [](const Expr* part) { return part && mayHaveSideEffects(*part); };
  if (expr.type.isVolatile() || (expr.type->isAtomic() && expr.isLvalue)) return true;
  if (expr.kind == ExprKind::CompoundLiteral) return inPart(as<Variable>(symbolOf(expr))->initializer);
  if (expr.kind <= ExprKind::LabelAddress || expr.kind == ExprKind::VariableSize) return false;
  if (expr.kind <= ExprKind::AddressOf) return inPart(operandOf(expr));
  if (expr.kind >= ExprKind::Binary && expr.kind <= ExprKind::Comma)
    return inPart(leftOf(expr)) || inPart(rightOf(expr));
  if (const auto* member = as<MemberExpr>(&expr)) return inPart(member->record);
  if (const auto* choice = as<ConditionalExpr>(&expr))
    return inPart(choice->condition) || inPart(choice->whenTrue) || inPart(choice->whenFalse);
  if (const auto* list = as<InitializerList>(&expr))
    return inPart(list->base) || llvm::any_of(list->entries, [&](const InitializerList::Entry& entry) {
             return inPart(entry.value);
           });
  if (const auto* call = as<CallExpr>(&expr); call && isPure(call->builtin()))
    return evaluatesOperands(call->builtin()) && llvm::any_of(call->arguments, inPart);
  return expr.kind != ExprKind::Call || !evaluate(expr);
}

} // namespace trefoil::c
