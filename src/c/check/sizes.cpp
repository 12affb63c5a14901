#include "c/check/conversions.h"
#include "c/check/operands.h"

namespace trefoil::c {
namespace {

uint32_t alignmentOf(const Expr& operand) {
  if (operand.kind == ExprKind::Reference)
    return std::max(symbolOf(operand)->attributes.alignment, operand.type->alignment());
  const auto* member = as<MemberExpr>(&operand);
  return member ? member->field->alignment : operand.type->alignment();
}

} // namespace

Expr* checkSizeQuery(Checker& checker, const Token& op, QualType type, Expr* operand, Mark mark) {
  const bool isSize = op.is(TokenKind::Sizeof);
  if (type->isError()) return checker.errorExpr();
  if (!type->isVoid() && !type->isComplete() && (isSize || !type->isArray()))
    return checker.fail(mark, msg::IncompleteType, "the operand of " + op.text().str(), type);
  if (operand && operand->kind == ExprKind::Member && bitFieldOf(*operand))
    return checker.fail(mark, msg::NotAllowedHere, "a bit-field", "as the operand of " + op.text().str());

  const QualType result = checker.types.sizeType();
  if (!isSize) return checker.makeInteger(result, mark, operand ? alignmentOf(*operand) : type->alignment());
  if (!type->hasVariableSize && operand)
    return checker.arena.make<SizeofExpr>(
        IntegerExpr{{ExprKind::Integer, op.kind, false, mark.caret, mark.range, result}, type->size()},
        operand);
  if (!type->hasVariableSize) return checker.makeInteger(result, mark, type->size());
  if (operand) checker.pendingSizes.push_back(toValue(checker, operand));
  return checker.make<VariableSizeExpr>(ExprKind::VariableSize, result, mark, type);
}

Expr* afterPendingSizes(Checker& checker, size_t count, Expr* expr) {
  while (checker.pendingSizes.size() > count) {
    Expr* size = checker.pendingSizes.pop_back_val();
    const bool isLvalue = expr->isLvalue;
    expr = checker.make<BinaryExpr>(ExprKind::Comma, expr->type, expr->mark(), size, expr);
    expr->isLvalue = isLvalue;
  }
  return expr;
}

llvm::ArrayRef<Expr*> takePendingSizes(Checker& checker, size_t count) {
  const llvm::ArrayRef<Expr*> sizes =
      checker.arena.copy(llvm::ArrayRef(checker.pendingSizes).drop_front(count));
  checker.pendingSizes.truncate(count);
  return sizes;
}

} // namespace trefoil::c
