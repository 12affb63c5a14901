#include "c/warnings/expressions.h"

#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

constexpr int MaxNodes = 256;

/// A quick test that most expressions fail at their first name.
bool looksConstant(const Expr& expr, int& budget) {
  if (expr.kind == ExprKind::Integer) return true;
  if (expr.kind == ExprKind::Reference) return baseElement(expr.type).isConst() || expr.type->isFunction();
  if (--budget < 0 || (expr.kind == ExprKind::Call && as<CallExpr>(&expr)->builtin() == Builtin::None))
    return false;
  if (expr.kind == ExprKind::Conditional)
    return looksConstant(*as<ConditionalExpr>(&expr)->condition, budget);
  bool result = true;
  forEachOperand(expr, [&](const Expr& operand) { result = result && looksConstant(operand, budget); });
  return result;
}

ValueRange rangeOfType(QualType type) { return {type->isInteger() ? type->width() : 64, !type->isSigned}; }

ValueRange join(ValueRange a, ValueRange b) {
  const bool isNonNegative = a.isNonNegative && b.isNonNegative;
  const auto bits = [&](ValueRange range) { return range.bits + (range.isNonNegative && !isNonNegative); };
  return {std::max(bits(a), bits(b)), isNonNegative};
}

ValueRange rangeOf(const Expr& expr, int& budget);

ValueRange rangeOfBinary(const Expr& expr, int& budget) {
  if (isComparison(expr)) return {1, true};
  if (expr.op == LessLess) {
    const auto* shifted = as<IntegerExpr>(&withoutCasts(*leftOf(expr)));
    return {expr.type->width(), !expr.type->isSigned || (shifted && shifted->value == 1)};
  }
  const ValueRange left = rangeOf(*leftOf(expr), budget);
  const ValueRange right = rangeOf(*rightOf(expr), budget);
  const std::optional<llvm::APSInt> constant = smallConstant(*rightOf(expr));
  const auto without = [&](uint64_t bits) {
    return bits >= left.bits ? 0 : left.bits - static_cast<unsigned>(bits);
  };
  switch (expr.op) {
  case GreaterGreater: return {without(constant ? constant->getLimitedValue() : 0), left.isNonNegative};
  case Slash:
    if (constant && !constant->isZero()) return {without(constant->logBase2()), left.isNonNegative};
    return {left.bits, left.isNonNegative && right.isNonNegative};
  case Percent: return {std::min(left.bits, right.bits), left.isNonNegative};
  case Amp:
    if (left.isNonNegative != right.isNonNegative) return left.isNonNegative ? left : right;
    return {std::min(left.bits, right.bits), left.isNonNegative};
  default: return join(left, right);
  }
}

ValueRange rangeOf(const Expr& expr, int& budget) {
  // The narrowest answer is the one that causes no warning.
  if (--budget < 0) return {0, true};
  if (const std::optional<llvm::APSInt> value = smallConstant(expr)) return rangeOfConstant(*value);
  const ValueRange whole = rangeOfType(expr.type);
  switch (expr.kind) {
  case ExprKind::Cast: {
    if (!isImplicitCast(expr) || !operandOf(expr)->type->isInteger()) return whole;
    const ValueRange inner = rangeOf(*operandOf(expr), budget);
    return inner.bits >= whole.bits ? whole
                                    : ValueRange{inner.bits, inner.isNonNegative || whole.isNonNegative};
  }
  case ExprKind::Member: {
    const Field& field = *as<MemberExpr>(&expr)->field;
    return {field.isBitField ? field.width : whole.bits, whole.isNonNegative};
  }
  case ExprKind::Conditional: {
    const ConditionalExpr& choice = *as<ConditionalExpr>(&expr);
    const Expr& first = choice.whenTrue ? *choice.whenTrue : *choice.condition;
    if (const std::optional<llvm::APSInt> test = smallConstant(*choice.condition))
      return rangeOf(test->isZero() ? *choice.whenFalse : first, budget);
    return join(rangeOf(first, budget), rangeOf(*choice.whenFalse, budget));
  }
  case ExprKind::Unary: return expr.op == Exclaim ? ValueRange{1, true} : whole;
  case ExprKind::Logical: return {1, true};
  case ExprKind::Binary: return rangeOfBinary(expr, budget);
  case ExprKind::Comma:
  case ExprKind::Assign: return rangeOf(*rightOf(expr), budget);
  case ExprKind::Update: return rangeOf(*leftOf(expr), budget);
  default: return whole;
  }
}

} // namespace

std::optional<llvm::APSInt> smallConstant(const Expr& expr) {
  int budget = MaxNodes;
  return looksConstant(expr, budget) ? evaluateInteger(expr) : std::nullopt;
}

bool isNull(const Expr& expr) {
  const auto* integer = as<IntegerExpr>(&withoutCasts(expr));
  return integer && integer->value == 0;
}

bool isTruthValue(const Expr& expr) {
  const Expr* value = &asWritten(expr);
  for (int budget = MaxNodes; --budget > 0; value = &asWritten(*value)) {
    const bool isBitwise =
        value->kind == ExprKind::Binary && llvm::is_contained({Amp, Pipe, Caret}, value->op);
    if (const auto* choice = as<ConditionalExpr>(value))
      value = choice->whenFalse;
    else if (isBitwise || value->kind == ExprKind::Comma || value->kind == ExprKind::Assign)
      value = rightOf(*value);
    else
      break;
  }
  const auto* member = as<MemberExpr>(value);
  return value->type->isBool() || value->kind == ExprKind::Logical || isComparison(*value) ||
         (value->kind == ExprKind::Unary && value->op == Exclaim) ||
         (member && member->field->isBitField && member->field->width == 1);
}

ValueRange likelyRange(const Expr& expr) {
  int budget = MaxNodes;
  return rangeOf(expr, budget);
}

ValueRange rangeOfConstant(const llvm::APSInt& value) {
  return {value.isNegative() ? value.getSignificantBits() : value.getActiveBits(), !value.isNegative()};
}

} // namespace trefoil::c
