#include "c/warnings/checks.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

using enum TokenKind;

bool isEquality(TokenKind op) { return op == EqualEqual || op == ExclaimEqual; }

/// The name of the array, the function or the variable whose address `pointer` plainly is.
const Name* addressedName(WarningContext& context, const Expr& pointer) {
  const Expr& written = asWritten(pointer);
  const bool decays =
      written.type->isArray() || (written.type->isFunction() && written.range.begin == pointer.range.begin);
  if (!decays && written.kind != ExprKind::AddressOf) return nullptr;
  const Expr& object = decays ? written : *operandOf(written);
  const Name* name = nullptr;
  if (object.kind == ExprKind::Member)
    name = as<MemberExpr>(&object)->field->name;
  else if (object.kind == ExprKind::Reference && !symbolOf(object)->attributes.isWeak())
    name = symbolOf(object)->name;
  return name && !pointer.range.begin.isInMacro() && !context.isFromMacro(pointer.location) ? name : nullptr;
}

void inspectPointers(WarningContext& context, const Expr& expr, const Expr& one, const Expr& other) {
  if (!isNull(other)) {
    // __func__ is const, and a literal is not.
    if (const Expr& written = asWritten(one);
        written.kind == ExprKind::String && !written.type->element.isConst())
      context.reportIfReached(expr, expr.mark(), msg::StringComparison);
  } else if (const Name* name = isEquality(expr.op) ? addressedName(context, one) : nullptr;
             name && !expr.location.isInMacro()) {
    context.report(one.range, msg::AddressComparedWithNull, name);
  }
}

void inspectSigns(WarningContext& context, const Expr& expr) {
  const Expr& left = asWritten(*leftOf(expr));
  const Expr& right = asWritten(*rightOf(expr));
  if (left.type->isSigned == right.type->isSigned || !context.wants(msg::SignCompare)) return;
  const auto [signedSide, unsignedSide] =
      left.type->isSigned ? std::pair(&left, &right) : std::pair(&right, &left);
  if (likelyRange(*signedSide).isNonNegative || (smallConstant(left) && smallConstant(right))) return;
  // A converted negative value has its top bit set, so it cannot equal a small one.
  if (isEquality(expr.op) && likelyRange(*unsignedSide).bits < leftOf(expr)->type->width()) return;
  context.reportIfReached(expr, expr.mark(), msg::SignCompare, left.type.unqualified(),
                          right.type.unqualified());
}

/// Returns whether `constant` lies outside the type that `widened` had.
bool inspectRange(WarningContext& context, const Expr& expr, const Expr& widened, const Expr& constant) {
  if (!isImplicitCast(widened)) return false;
  const Expr& narrow = asWritten(widened);
  const QualType type = narrow.type.unqualified();
  if (!type->isInteger() || type->width() >= widened.type->width() ||
      (type->isSigned && !widened.type->isSigned))
    return false;
  const std::optional<llvm::APSInt> value = smallConstant(constant);
  if (!value) return false;
  const ValueRange range = rangeOfConstant(*value);
  if (range.isNonNegative ? range.bits + type->isSigned <= type->width()
                          : type->isSigned && range.bits <= type->width())
    return false;
  if (type->isEnum() || isTruthValue(narrow) || smallConstant(narrow)) return true;
  const bool isLeftSmaller = range.isNonNegative == (&widened == leftOf(expr));
  const bool result = isEquality(expr.op) ? expr.op == ExclaimEqual
                                          : isLeftSmaller == (expr.op == Less || expr.op == LessEqual);
  context.reportIfReached(expr, expr.mark(), msg::ConstantOutOfRange, type, llvm::toString(*value, 10),
                          result ? "true" : "false");
  return true;
}

} // namespace

void inspectComparison(WarningContext& context, const Expr& expr) {
  const Expr& left = *leftOf(expr);
  const Expr& right = *rightOf(expr);
  if (left.type->isPointer()) {
    inspectPointers(context, expr, left, right);
    inspectPointers(context, expr, right, left);
  } else if (!left.type->isInteger()) {
    return;
  } else if (!inspectRange(context, expr, left, right) && !inspectRange(context, expr, right, left) &&
             !left.type->isSigned) {
    inspectSigns(context, expr);
  }

  const Expr& first = asWritten(left);
  if (first.kind == ExprKind::Unary && first.op == Exclaim && first.range.begin == first.location &&
      !isTruthValue(right) && !isTruthValue(*operandOf(first)))
    context.report(first.mark(), msg::NotOfLeftOnly, expr.op);
  if (const Variable* variable = variableNamedBy(first);
      variable && variable == variableNamedBy(asWritten(right)) && !variable->type.isVolatile() &&
      !variable->type->isArray() && !left.range.begin.isInMacro() && !context.isFromMacro(left.location) &&
      !context.isFromMacro(right.location))
    context.reportIfReached(expr, expr.mark(), msg::SelfComparison, variable->name);
}

void inspectTestedPointer(WarningContext& context, const Expr& pointer) {
  if (const Name* name = pointer.type->isPointer() ? addressedName(context, pointer) : nullptr)
    context.report(pointer.mark(), msg::AddressAsCondition, name);
}

} // namespace trefoil::c
