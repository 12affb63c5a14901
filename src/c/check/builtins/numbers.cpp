// The builtins on integers, floating-point numbers and vectors.

#include "c/check/builtins/call.h"
#include "c/check/conversions.h"
#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

bool takeValues(BuiltinCall& call, size_t count, bool takesMore = false) {
  for (Expr*& argument : call.arguments) argument = toValue(call.checker, argument);
  return !call.hasErrors() && call.hasCount(count, takesMore);
}

bool checkOverflowOperands(BuiltinCall& call) {
  call.expr.type = call.checker.types.basic(TypeKind::Bool);
  if (!takeValues(call, 3)) return false;
  Expr*& result = call.arguments[2];
  if (const QualType type = call.expr.functionType(); type->hasPrototype)
    result = checkCast(call.checker, result, type->parameterTypes[2], result->mark());
  const QualType pointer = result->type;
  return call.requireType(call.arguments[0]->type->isInteger(), 0, "an integer") &&
         call.requireType(call.arguments[1]->type->isInteger(), 1, "an integer") &&
         call.requireType(pointer->isPointer() && pointer->element->isInteger() &&
                              !pointer->element.isConst(),
                          2, "a pointer to an integer");
}

bool checkComparedOperands(BuiltinCall& call) {
  if (!takeValues(call, 2) || !call.requireType(call.arguments[0]->type->isArithmetic(), 0, "a number") ||
      !call.requireType(call.arguments[1]->type->isArithmetic(), 1, "a number"))
    return false;
  const QualType type = commonType(call.checker, *call.arguments[0], *call.arguments[1]);
  for (Expr*& argument : call.arguments) argument = convert(call.checker, argument, type);
  return call.requireType(type->isFloating(), 0, "a floating-point number");
}

} // namespace

Expr* checkNumberCall(BuiltinCall& call) {
  using enum Builtin;
  const Builtin id = call.info.id;
  if (id >= AddOverflow && id <= MulOverflow) return call.resultIf(checkOverflowOperands(call));
  if (id >= IsGreater && id <= IsUnordered) return call.resultIf(checkComparedOperands(call));
  if (id == IsInClass && call.constantAt(1) == 0) return call.number(0);
  if ((id == QuietNan || id == SignalingNan) && !evaluate(call.expr))
    return call.checker.fail(call.arguments[0]->mark(), msg::NotConstant, "the payload of a NaN");
  return &call.expr;
}

/// Either two vectors and constant indices, or one vector and a vector of indices.
Expr* checkShuffle(BuiltinCall& call) {
  if (!takeValues(call, 2, /*takesMore=*/true)) return nullptr;
  const QualType first = call.arguments[0]->type.unqualified();
  const QualType second = call.arguments[1]->type;
  if (!call.requireType(first->isVector(), 0, "a vector")) return nullptr;
  call.expr.type = first;
  if (call.arguments.size() == 2)
    return call.resultIf(call.requireType(second->isVector() && second->element->isInteger() &&
                                              second->length == first->length,
                                          1, "a vector of as many integers"));
  if (!call.requireType(haveSameRepresentation(first, second), 1, diagnosticText(first))) return nullptr;

  const int64_t lanes = 2 * first->length;
  for (size_t index = 2; index < call.arguments.size(); ++index) {
    Expr*& argument = call.arguments[index];
    const std::optional<llvm::APSInt> lane = checkIntegerConstant(call.checker, *argument, "this argument");
    if (!lane ||
        !call.requireValue(*lane >= -1 && *lane < lanes, index, "from -1 to " + std::to_string(lanes - 1)))
      return nullptr;
    argument = call.checker.makeInteger(call.checker.types.intType(), argument->mark(), lane->getExtValue());
  }
  call.expr.type = call.checker.types.vectorOf(first->element, call.arguments.size() - 2, first->isExtVector);
  return &call.expr;
}

} // namespace trefoil::c
