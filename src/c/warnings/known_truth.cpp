#include "c/warnings/known_truth.h"

#include "c/tree/constant.h"
#include "c/warnings/expressions.h"

namespace trefoil::c {
namespace {

using enum TokenKind;
using llvm::APSInt;

constexpr int MaxDepth = 64;

/// A comparison of something with a constant, or a plain test of it.
struct Test {
  const Expr* subject;
  TokenKind op;
  APSInt constant;
  bool isConstantFirst = false;

  bool holdsFor(const APSInt& value) const {
    const int order = APSInt::compareValues(value, constant) * (isConstantFirst ? -1 : 1);
    if (order == 0) return op == EqualEqual || op == LessEqual || op == GreaterEqual;
    return op == ExclaimEqual ||
           (order < 0 ? op == Less || op == LessEqual : op == Greater || op == GreaterEqual);
  }
};

Test asTest(const Expr& expr) {
  if (expr.kind == ExprKind::Unary && expr.op == Exclaim)
    return {operandOf(expr), EqualEqual, APSInt::get(0)};
  if (isComparison(expr)) {
    if (const auto constant = smallConstant(*rightOf(expr))) return {leftOf(expr), expr.op, *constant};
    if (const auto constant = smallConstant(*leftOf(expr))) return {rightOf(expr), expr.op, *constant, true};
  }
  return {&expr, ExclaimEqual, APSInt::get(0)};
}

/// `x < 7 || x >= 5`. The outcome can change only at the constants, so the values around them stand for all.
std::optional<bool> truthOfOverlap(const Expr& logical) {
  const Test first = asTest(*leftOf(logical));
  const Test second = asTest(*rightOf(logical));
  const Variable* variable = variableNamedBy(asWritten(*first.subject));
  if (!variable || variable != variableNamedBy(asWritten(*second.subject)) || variable->type->isFloating() ||
      variable->type.isVolatile() || first.subject->type->kind != second.subject->type->kind)
    return std::nullopt;
  const bool decisive = logical.op == PipePipe;
  for (const APSInt& constant : {first.constant, second.constant}) {
    APSInt value(constant.extend(constant.getBitWidth() + 2), /*isUnsigned=*/false);
    --value;
    for (int step = 0; step < 3; ++step, ++value)
      if (first.holdsFor(value) != decisive && second.holdsFor(value) != decisive) return std::nullopt;
  }
  return decisive;
}

std::optional<bool> truthOfBinary(const Expr& expr) {
  if (isComparison(expr)) {
    const Test test = asTest(expr);
    const bool whenZero = test.holdsFor(APSInt::get(0));
    const bool isSettled = whenZero == test.holdsFor(APSInt::get(1)) && isTruthValue(*test.subject);
    return isSettled ? std::optional(whenZero) : std::nullopt;
  }
  // A mask that a configuration has made empty is the usual way for one operand to decide.
  if (expr.op == Amp || expr.op == Star || expr.op == Pipe)
    for (const Expr* operand : {leftOf(expr), rightOf(expr)})
      if (const auto value = smallConstant(*operand); value && value->isZero() != (expr.op == Pipe))
        return !value->isZero();
  return std::nullopt;
}

std::optional<bool> truthOf(const Expr& expr, int depth) {
  if (depth > MaxDepth) return std::nullopt;
  if (expr.kind == ExprKind::Comma) return truthOf(*rightOf(expr), depth + 1);
  if (expr.kind == ExprKind::Unary && expr.op == Exclaim) {
    const std::optional<bool> truth = truthOf(*operandOf(expr), depth + 1);
    return truth ? std::optional(!*truth) : std::nullopt;
  }
  if (expr.kind == ExprKind::Logical) {
    const bool decisive = expr.op == PipePipe;
    const std::optional<bool> left = truthOf(*leftOf(expr), depth + 1);
    const std::optional<bool> right = truthOf(*rightOf(expr), depth + 1);
    if (left == decisive || right == decisive) return decisive;
    return left ? right : truthOfOverlap(expr);
  }
  if (const std::optional<bool> truth = evaluateTruth(expr)) return truth;
  return expr.kind == ExprKind::Binary ? truthOfBinary(expr) : std::nullopt;
}

} // namespace

std::optional<bool> knownTruth(const Expr& condition) { return truthOf(condition, 0); }

} // namespace trefoil::c
