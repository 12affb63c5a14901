#include "c/check/conversions.h"

#include "c/check/complex.h"
#include "c/check/ece467.h"
#include "c/check/initializers.h"
#include "c/check/vectors.h"
#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

using enum TypeKind;

bool differOnlyInSign(QualType first, QualType second) {
  return first->isInteger() && second->isInteger() && !first->isBool() && !second->isBool() &&
         integerRank(first->kind) == integerRank(second->kind) && first->width() == second->width();
}

void checkPointerConversion(Checker& checker, const Expr& value, QualType to, Conversion conversion) {
  const QualType from = value.type.unqualified();
  if (from->element == to->element) return;
  const auto report = [&](const auto& form) { checker.report(value.mark(), form, conversion, from, to); };
  QualType source = checker.types.withoutQualifiers(from->element);
  QualType target = checker.types.withoutQualifiers(to->element);
  if (source->isVoid() || target->isVoid() || areCompatible(source, target)) {
    if (baseElement(from->element).qualifiers() & ~baseElement(to->element).qualifiers())
      report(msg::DiscardsQualifiers);
    return;
  }
  if (differOnlyInSign(source, target)) return report(msg::PointerSign);
  if (source->isFunction() && target->isFunction()) return report(msg::IncompatibleFunctionPointers);
  while (source->isPointer() && target->isPointer()) {
    source = source->element.unqualified();
    target = target->element.unqualified();
  }
  if (areCompatible(source, target))
    report(msg::DiscardsQualifiers);
  else
    report(msg::IncompatiblePointers);
}

/// Where one of the two types is nullptr_t.
bool convertsWithNullptr(const Expr& value, QualType to) {
  return to->isNullptr ? isNullPointerConstant(value) : to->isPointer() || to->isBool();
}

bool isScalarCast(const Expr& value, QualType to) {
  const QualType from = value.type;
  if (from->isNullptr || to->isNullptr) return convertsWithNullptr(value, to);
  return (from->isIntegerOrPointer() && to->isIntegerOrPointer()) || (from->isNumber() && to->isNumber());
}

/// GNU C turns a value into a union that has a member of its type.
Expr* castToUnion(Checker& checker, Expr* value, QualType to, Mark mark) {
  for (const auto [index, field] : llvm::enumerate(to->tag->fields))
    if (!field.isBitField && areCompatible(field.type.unqualified(), value->type.unqualified()))
      return makeUnionValue(checker, to, index, value, mark);
  return nullptr;
}

} // namespace

Expr* toValueSlowly(Checker& checker, Expr* expr) {
  const QualType type = expr->type;
  if (type->isArray()) return checker.makeCast(expr, checker.types.pointerTo(type->element), expr->mark());
  if (type->isAtomic()) return checker.makeCast(expr, type->element, expr->mark());
  if (type->isRecord())
    return checkComplete(checker, type, expr->mark(), "this value") ? expr : checker.errorExpr();
  if (expr->kind == ExprKind::Reference && as<c::Function>(symbolOf(*expr))->builtin != Builtin::None)
    return checker.fail(expr->mark(), msg::NotAddressable, "a builtin function");
  return checker.makeCast(expr, checker.types.pointerTo(type), expr->mark());
}

Expr* makeConversion(Checker& checker, Expr* value, QualType to) {
  if (value->isError()) return value;
  // Constants are converted all the time, and a large table should not pay for a node each time. One
  // that loses bits or its sign keeps its Cast, for the sake of warnings.
  const auto keepsBits = [&](uint64_t bits) {
    if (value->type->isSigned && !to->isSigned && static_cast<int64_t>(bits) < 0) return false;
    return llvm::isUIntN(to->width(), bits) || llvm::isIntN(to->width(), static_cast<int64_t>(bits));
  };
  if (auto* integer = as<IntegerExpr>(value);
      integer && to->isInteger() && to->size() <= 8 && keepsBits(integer->value)) {
    const uint64_t bits = to->isBool() ? integer->value != 0 : integer->value & llvm::maxUIntN(to->width());
    integer->value = to->isSigned ? llvm::SignExtend64(bits, to->width()) : bits;
    integer->type = to.unqualified();
    return integer;
  }
  return checker.makeCast(value, to.unqualified(), value->mark());
}

const Field* bitFieldOf(const Expr& expr) {
  switch (expr.kind) {
  case ExprKind::Member:
    return as<MemberExpr>(&expr)->field->isBitField ? as<MemberExpr>(&expr)->field : nullptr;
  case ExprKind::Comma: return bitFieldOf(*rightOf(expr));
  case ExprKind::Assign: return bitFieldOf(*leftOf(expr));
  case ExprKind::Update: return as<UpdateExpr>(&expr)->givesOldValue ? nullptr : bitFieldOf(*leftOf(expr));
  default: return nullptr;
  }
}

QualType promotedType(Checker& checker, const Expr& value) {
  const QualType type = withoutAtomic(value.type).unqualified();
  if (!type->isInteger() || type->isBitInt()) return type;
  if (type->kind < Int) return checker.types.intType();
  if (const Field* field = bitFieldOf(value); field && field->width <= 32)
    return checker.types.basic(field->width < 32 || type->isSigned ? Int : UnsignedInt);
  return type->tag ? checker.types.basic(type->kind) : type;
}

QualType promotedArgumentType(Checker& checker, const Expr& value) {
  return value.type->is(Float) ? checker.types.basic(Double) : promotedType(checker, value);
}

QualType commonType(Checker& checker, const Expr& left, const Expr& right) {
  const QualType first = promotedType(checker, left);
  const QualType second = promotedType(checker, right);
  if (haveSameRepresentation(first, second)) return first;
  return first->isComplex() || second->isComplex() ? commonComplexType(checker, first, second)
                                                   : commonRealType(checker, first, second);
}

QualType commonRealType(Checker& checker, QualType first, QualType second) {
  if (first->isFloating() || second->isFloating()) return first->kind < second->kind ? second : first;
  const auto rank = [](QualType type) { return std::tuple(type->width(), !type->isBitInt(), type->kind); };
  const auto [lower, higher] =
      rank(first) < rank(second) ? std::pair(first, second) : std::pair(second, first);
  // A signed type that cannot hold all values of the other gives way to its own unsigned partner.
  if (higher->isSigned && !lower->isSigned && higher->width() == lower->width())
    return checker.types.basic(unsignedPartner(higher->kind));
  return higher;
}

Variable* variableHolding(const Expr& lvalue) {
  const Expr* whole = &lvalue;
  while (const auto* member = as<MemberExpr>(whole)) whole = member->record;
  return whole->kind == ExprKind::Reference || whole->kind == ExprKind::CompoundLiteral
             ? as<Variable>(symbolOf(*whole))
             : nullptr;
}

bool isNullPointerConstant(const Expr& value) {
  if (const auto* integer = as<IntegerExpr>(&value)) return integer->value == 0;
  if (value.type->isNullptr) return true;
  if (value.type->isInteger()) return evaluateTruth(value, Folding::Strict) == false;
  if (value.kind != ExprKind::Cast || !value.type->isPointer()) return false;
  const QualType pointee = value.type->element;
  return pointee->isVoid() && !pointee.qualifiers() && operandOf(value)->type->isInteger() &&
         isNullPointerConstant(*operandOf(value));
}

Expr* convertImplicitly(Checker& checker, Expr* expr, QualType to, Conversion conversion) {
  Expr* value = toValue(checker, expr);
  const QualType from = value->type.unqualified();
  to = withoutAtomic(to).unqualified();
  if (ece467::refusesConversion(checker, *value, to, conversion)) return checker.errorExpr();
  if (from->isNumber() && to->isNumber()) return convert(checker, value, to);
  if (from->isError() || to->isError()) return checker.errorExpr();
  if (LLVM_UNLIKELY(from->isNullptr || to->isNullptr))
    return convertsWithNullptr(*value, to)
               ? convert(checker, value, to)
               : checker.fail(value->mark(), msg::Inconvertible, conversion, from, to);
  if (from->isPointer() && to->isPointer()) {
    checkPointerConversion(checker, *value, to, conversion);
    return value;
  }
  if ((from->isInteger() && to->isPointer()) || (from->isPointer() && to->isInteger())) {
    if (!to->isBool() && !(to->isPointer() && isNullPointerConstant(*value)))
      checker.report(value->mark(), msg::IntegerPointerConversion, conversion, from, to);
    return convert(checker, value, to);
  }
  if (to->isRecord() && areCompatible(from, to)) return value;
  if (from->isVector() || to->isVector())
    if (Expr* converted = convertVector(checker, value, to, /*isCast=*/false)) return converted;
  return checker.fail(value->mark(), msg::Inconvertible, conversion, from, to);
}

Expr* checkCast(Checker& checker, Expr* operand, QualType to, Mark mark) {
  Expr* value = toValue(checker, operand);
  const QualType from = value->type.unqualified();
  to = withoutAtomic(to).unqualified();
  if (from->isError() || to->isError()) return checker.errorExpr();
  if (to->isVoid()) return checker.makeCast(value, to, mark);
  if (!checkComplete(checker, to, mark, "this cast")) return checker.errorExpr();
  if (isScalarCast(*value, to) || (to->isRecord() && areCompatible(from, to)))
    return checker.makeCast(value, to, mark);
  if (from->isVector() || to->isVector())
    if (Expr* converted = convertVector(checker, value, to, /*isCast=*/true)) return converted;
  if (Expr* result = to->is(Union) ? castToUnion(checker, value, to, mark) : nullptr) return result;
  return checker.fail(mark, msg::InvalidCast, from, to);
}

Expr* checkCondition(Checker& checker, Expr* expr) {
  Expr* value = toValue(checker, expr);
  if (ece467::refusesTruth(checker, *value)) return checker.errorExpr();
  if (value->type->isScalar() || value->isError()) return value;
  return checker.fail(value->mark(), msg::WrongType, "a condition", "a number or a pointer", value->type);
}

std::optional<llvm::APSInt> checkIntegerConstant(Checker& checker, const Expr& expr, llvm::StringRef what) {
  std::optional<llvm::APSInt> value = evaluateInteger(expr);
  if (value || expr.isError()) return value;
  if (expr.type->isInteger())
    checker.report(expr.mark(), msg::NotConstant, what);
  else
    checker.report(expr.mark(), msg::WrongType, what, "an integer", expr.type);
  return std::nullopt;
}

bool checkComplete(Checker& checker, QualType type, Mark mark, llvm::StringRef what) {
  if (type->isComplete()) return true;
  checker.report(mark, msg::IncompleteType, what, type);
  return false;
}

} // namespace trefoil::c
