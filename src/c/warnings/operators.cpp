#include "c/warnings/checks.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

/// The operator of an operand that has two operands of its own and no parentheses.
TokenKind bareOperatorOf(const Expr& operand) {
  const Expr& written = asWritten(operand);
  const bool isOperator = written.kind == ExprKind::Binary || written.kind == ExprKind::Logical;
  return isOperator && isBare(written) ? written.op : EndOfFile;
}

bool isBitwise(TokenKind op) { return op == Amp || op == Caret || op == Pipe; }

void inspectBitwise(WarningContext& context, const Expr& expr) {
  const TokenKind left = bareOperatorOf(*leftOf(expr));
  const TokenKind right = bareOperatorOf(*rightOf(expr));
  // `a == b & c == d` is a logical operation that does not stop early.
  if (isComparison(left) != isComparison(right) && !isBitwise(left) && !isBitwise(right)) {
    const Expr& comparison = asWritten(isComparison(left) ? *leftOf(expr) : *rightOf(expr));
    context.report({expr.location, comparison.range}, msg::ComparisonInBitwise, expr.op, comparison.op);
  }
  for (const auto& [op, operand] : {std::pair(left, leftOf(expr)), std::pair(right, rightOf(expr))})
    if (isBitwise(op) && op != expr.op && context.wants(msg::MixedBitwise) &&
        !context.isFromMacro(expr.location))
      context.report(operand->mark(), msg::MixedBitwise, op, expr.op);
}

void inspectShift(WarningContext& context, const Expr& expr) {
  if (expr.kind == ExprKind::Binary)
    for (const Expr* operand : {leftOf(expr), rightOf(expr)})
      if (const TokenKind op = bareOperatorOf(*operand); op == Plus || op == Minus)
        context.report(operand->mark(), msg::SumInShift, op, expr.op);

  const QualType type = expr.kind == ExprKind::Update ? as<UpdateExpr>(&expr)->computationType : expr.type;
  if (!type->isInteger()) return;
  if (const auto* literal = as<IntegerExpr>(rightOf(expr)); literal && literal->value < type->width()) return;
  const std::optional<llvm::APSInt> count = smallConstant(*rightOf(expr));
  const Mark mark{expr.location, expr.range};
  if (count && count->isNegative())
    context.reportIfReached(expr, mark, msg::NegativeShift);
  else if (count && count->uge(type->width()))
    context.reportIfReached(expr, mark, msg::ShiftTooFar, type->width(), type.unqualified());
}

void inspectDivision(WarningContext& context, const Expr& expr) {
  if (const std::optional<llvm::APSInt> divisor = smallConstant(*rightOf(expr)); divisor && divisor->isZero())
    context.reportIfReached(expr, rightOf(expr)->mark(), msg::DividesByZero);
  const Expr* whole = operandOfSizeof(*leftOf(expr));
  const Expr* part = operandOfSizeof(*rightOf(expr));
  if (whole && part && expr.op == Slash && leftOf(expr)->range.begin == leftOf(expr)->location &&
      rightOf(expr)->range.begin == rightOf(expr)->location && whole->type->isPointer() &&
      !part->type->isPointer() && areCompatible(whole->type->element.unqualified(), part->type.unqualified()))
    context.report({expr.location, expr.range}, msg::PointerSizeDivided, whole->type);
}

/// Old code gives the last member of a struct a short length, and allocates more.
bool mayBeLonger(const Expr& array) {
  const auto* member = as<MemberExpr>(&array);
  return array.type->length == 0 || (member && (member->record->type->is(TypeKind::Union) ||
                                                member->field == &member->record->type->tag->fields.back()));
}

} // namespace

void inspectArithmetic(WarningContext& context, const Expr& expr) {
  if (isShift(expr.op)) return inspectShift(context, expr);
  if (!isBitwise(expr.op)) return inspectDivision(context, expr);
  if (expr.kind == ExprKind::Binary) inspectBitwise(context, expr);
}

void inspectLogical(WarningContext& context, const Expr& expr) {
  // In `a || b && "why"` the grouping makes no difference.
  const auto isRemark = [](const Expr* part) { return asWritten(*part).kind == ExprKind::String; };
  for (const Expr* operand : {leftOf(expr), rightOf(expr)})
    if (bareOperatorOf(*operand) == AmpAmp && context.wants(msg::AndInOr) &&
        operand->kind == ExprKind::Logical && !isRemark(leftOf(*operand)) && !isRemark(rightOf(*operand)) &&
        !context.isFromMacro(expr.location))
      context.report(operand->mark(), msg::AndInOr, AmpAmp, PipePipe);
}

void inspectAssignment(WarningContext& context, const Expr& expr) {
  const Variable* variable = variableNamedBy(*leftOf(expr));
  if (variable && variable == variableNamedBy(*rightOf(expr)) && !variable->type.isVolatile() &&
      !context.isFromMacro(expr.location) && !context.isFromMacro(leftOf(expr)->location) &&
      !context.isFromMacro(rightOf(expr)->location))
    context.report(expr.mark(), msg::SelfAssignment, variable->name);
}

void inspectStringOffset(WarningContext& context, const Expr& expr) {
  if (expr.op == Plus && !operandOf(*leftOf(expr))->type->element.isConst())
    context.report(expr.mark(), msg::StringPlusInteger);
}

void inspectSubscript(WarningContext& context, const Expr& element, bool isOnlyAddressed) {
  const Expr& offset = *operandOf(element);
  if (offset.location != element.location) return;
  const Expr& index = asWritten(*rightOf(offset));
  if (index.type->is(TypeKind::Char) && context.wants(msg::CharSubscript) && !smallConstant(index))
    context.report({element.location, element.range}, msg::CharSubscript);

  const Expr& array = asWritten(*leftOf(offset));
  if (!array.type->isArray() || !array.type->hasLength || array.type->hasVariableSize) return;
  if (const auto* literal = as<IntegerExpr>(&index); literal && literal->value < array.type->length) return;
  const std::optional<llvm::APSInt> value = smallConstant(*rightOf(offset));
  if (!value || mayBeLonger(array)) return;
  // The address just past the end is valid, and an aggregate is often named only to get at an address.
  const bool allowsEnd = isOnlyAddressed || element.type->isAggregate();
  if (value->isNegative() || value->uge(array.type->length + allowsEnd))
    context.reportIfReached(element, element.range, msg::OutOfBounds, value->getSExtValue(), array.type);
}

void inspectCondition(WarningContext& context, const Expr& condition) {
  if ((condition.op == Equal || condition.op == Pipe) && isBare(condition))
    context
        .report(SourceRange{condition.location, condition.location + (condition.op == Equal ? 1 : 2)},
                msg::AssignmentAsCondition)
        .fix(condition.op == Equal ? "==" : "!=");
}

} // namespace trefoil::c
