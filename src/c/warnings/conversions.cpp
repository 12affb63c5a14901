#include "c/tree/constant.h"
#include "c/warnings/checks.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

bool isPlainInteger(QualType type) { return type->isInteger() && !type->isBool() && !type->isEnum(); }

void inspectWrittenCast(WarningContext& context, const Expr& cast) {
  const Expr& operand = *operandOf(cast);
  const QualType from = operand.type.unqualified();
  const QualType to = cast.type;
  if (from->isPointer() && !from->isNullptr && isPlainInteger(to) && to->size() < from->size())
    context.report(cast.mark(), from->element->isVoid() ? msg::VoidPointerTruncated : msg::PointerTruncated,
                   to, from);
  else if (to->isPointer() && isPlainInteger(from) && from->size() < to->size() && !evaluateInteger(operand))
    context.report(cast.mark(), to->element->isVoid() ? msg::VoidPointerFromSmaller : msg::PointerFromSmaller,
                   to, from);
}

void inspectNarrowing(WarningContext& context, const Expr& cast) {
  const Expr& operand = *operandOf(cast);
  const std::optional<llvm::APSInt> value =
      operand.kind == ExprKind::Conditional ? std::nullopt : smallConstant(operand);
  if (!value || rangeOfConstant(*value).bits <= cast.type->width()) return;
  const llvm::APSInt result(value->trunc(cast.type->width()), !cast.type->isSigned);
  context.reportIfReached(cast, cast.mark(), msg::ConstantChanges, cast.type, llvm::toString(*value, 10),
                          llvm::toString(result, 10));
}

void inspectTruncation(WarningContext& context, const Expr& cast) {
  const Expr* operand = operandOf(cast);
  if (operand->kind == ExprKind::Unary && operand->op == TokenKind::Minus) operand = operandOf(*operand);
  if (const auto* literal = as<FloatingExpr>(operand); literal && !valueOf(*literal).isInteger())
    context.reportIfReached(cast, cast.mark(), msg::FractionDropped, cast.type);
}

} // namespace

void inspectCast(WarningContext& context, const Expr& cast) {
  if (!isImplicitCast(cast)) return inspectWrittenCast(context, cast);
  if (!cast.type->isInteger() || cast.type->isBool()) return;
  if (operandOf(cast)->type->isInteger())
    inspectNarrowing(context, cast);
  else
    inspectTruncation(context, cast);
}

void inspectBitFieldValue(WarningContext& context, const Field& field, const Expr& value) {
  const std::optional<llvm::APSInt> constant =
      field.type->isBool() ? std::nullopt : smallConstant(asWritten(value));
  if (!constant || field.width >= constant->getBitWidth()) return;
  const llvm::APSInt kept(constant->trunc(field.width), !field.type->isSigned);
  // `-1` and `~0` are ways to say all ones, and 1 is a way to say true.
  const bool isNegated = constant->isNegative() || asWritten(value).kind == ExprKind::Unary;
  if ((isNegated && constant->getSignificantBits() <= field.width) || constant->isOne() ||
      llvm::APSInt::isSameValue(kept, *constant))
    return;
  context.report(value.mark(), msg::BitFieldChanges, field.width, llvm::toString(*constant, 10),
                 llvm::toString(kept, 10));
}

} // namespace trefoil::c
