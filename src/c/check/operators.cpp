#include "c/check/operators.h"

#include "c/check/conversions.h"
#include "c/check/ece467.h"
#include "c/check/vectors.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

Expr* invalidOperands(Checker& checker, const Token& op, const Expr* left, const Expr* right) {
  if (left->isError() || right->isError()) return checker.errorExpr();
  return checker.fail(Checker::between(left, op, right), msg::InvalidOperands, spelling(op.kind),
                      left->type.unqualified(), right->type.unqualified());
}

Expr* invalidOperand(Checker& checker, TokenKind op, const Expr* operand, Mark mark) {
  if (operand->isError()) return checker.errorExpr();
  return checker.fail(mark, msg::InvalidOperand, spelling(op), operand->type.unqualified());
}

Expr* addressOf(Checker& checker, Expr* operand, Mark mark) {
  if (operand->isError()) return operand;
  if (operand->type->isFunction()) {
    Expr* pointer = toValue(checker, operand);
    pointer->range = mark.range;
    return pointer;
  }
  if (!operand->isLvalue)
    return checker.fail(mark, msg::NotAddressable, "a value that is not stored anywhere");
  if (bitFieldOf(*operand)) return checker.fail(mark, msg::NotAddressable, "a bit-field");

  if (Variable* variable = variableHolding(*operand)) {
    if (variable->isRegister) return checker.fail(mark, msg::NotAddressable, "a register variable");
    variable->isAddressTaken = true;
  }
  return checker.make<UnaryExpr>(ExprKind::AddressOf, checker.types.pointerTo(operand->type), mark, operand);
}

/// GNU C allows arithmetic on pointers to void and to functions.
bool checkSteppable(Checker& checker, const Expr& pointer) {
  const QualType type = withoutAtomic(pointer.type);
  if (type->isNullptr) checker.report(pointer.mark(), msg::WrongType, "this operand", "a pointer", type);
  const QualType pointee = type->element;
  return pointee->isVoid() || checkComplete(checker, pointee, pointer.mark(), "the target of this pointer");
}

Expr* offsetPointer(Checker& checker, TokenKind op, Expr* pointer, Expr* count, Mark mark) {
  if (!checkSteppable(checker, *pointer)) return checker.errorExpr();
  Expr* result = checker.make<BinaryExpr>(ExprKind::PointerOffset, pointer->type.unqualified(), mark, pointer,
                                          convert(checker, count, checker.types.pointerDifferenceType()));
  result->op = op;
  return result;
}

bool haveCompatibleTargets(Checker& checker, QualType first, QualType second) {
  return areCompatible(checker.types.withoutQualifiers(first->element),
                       checker.types.withoutQualifiers(second->element));
}

Expr* checkPointerArithmetic(Checker& checker, const Token& op, Expr* left, Expr* right) {
  const Mark mark = Checker::between(left, op, right);
  if (left->type->isPointer() && right->type->isInteger())
    return offsetPointer(checker, op.kind, left, right, mark);
  if (op.is(Plus) && left->type->isInteger() && right->type->isPointer())
    return offsetPointer(checker, Plus, right, left, mark);
  if (!op.is(Minus) || !left->type->isPointer() || !right->type->isPointer() ||
      !haveCompatibleTargets(checker, left->type, right->type))
    return invalidOperands(checker, op, left, right);
  if (!checkSteppable(checker, *left)) return checker.errorExpr();
  return checker.makeBinary(ExprKind::PointerDifference, op, checker.types.pointerDifferenceType(), left,
                            right);
}

Expr* checkPointerComparison(Checker& checker, const Token& op, Expr* left, Expr* right) {
  const QualType first = left->type.unqualified();
  const QualType second = right->type.unqualified();
  const Mark mark = Checker::between(left, op, right);
  if (first->isNullptr || second->isNullptr) {
    const auto suits = [](const Expr* operand) {
      return operand->type->isPointer() || isNullPointerConstant(*operand);
    };
    if (op.kind < EqualEqual || !suits(left) || !suits(right))
      return invalidOperands(checker, op, left, right);
  }
  if (first->isPointer() && second->isPointer()) {
    if (!first->element->isVoid() && !second->element->isVoid() &&
        !haveCompatibleTargets(checker, first, second))
      checker.report(mark, msg::DistinctPointers, first, second);
  } else if ((first->isPointer() && second->isInteger()) || (first->isInteger() && second->isPointer())) {
    Expr*& integer = first->isPointer() ? right : left;
    if (!isNullPointerConstant(*integer)) checker.report(mark, msg::PointerIntegerComparison, first, second);
    integer = convert(checker, integer, first->isPointer() ? first : second);
  } else {
    return invalidOperands(checker, op, left, right);
  }
  return checker.makeBinary(ExprKind::Binary, op, checker.truthType(), left, right);
}

/// Brings an operand to the form that an operation of this type takes.
Expr* toOperand(Checker& checker, Expr* operand, QualType type) {
  if (LLVM_UNLIKELY(type->isVector())) return toVectorOperand(checker, operand, type);
  return convert(checker, operand, type->isComplex() ? complexOperandType(operand->type, type) : type);
}

/// The type in which `op` works where an operand is a vector or a complex number, or null.
QualType typeWithLanes(Checker& checker, TokenKind op, const Expr& left, const Expr& right) {
  const QualType first = withoutAtomic(left.type);
  if (first->isVector() || right.type->isVector()) return vectorOperationType(op, left, right);
  const bool isOrdering = isComparison(op) && op < EqualEqual;
  return first->isNumber() && right.type->isNumber() && worksOnFloats(op) && !isOrdering
             ? commonType(checker, left, right)
             : QualType();
}

/// The type in which `op` works on two numbers, to which `right` is converted. Null if it cannot.
QualType prepareArithmetic(Checker& checker, TokenKind op, const Expr& left, Expr*& right) {
  const QualType first = withoutAtomic(left.type);
  if (LLVM_UNLIKELY(first->hasLanes() || right->type->hasLanes())) {
    const QualType type = typeWithLanes(checker, op, left, *right);
    if (type) right = toOperand(checker, right, type);
    return type;
  }
  const bool takesFloats = worksOnFloats(op);
  const auto fits = [&](QualType type) { return takesFloats ? type->isArithmetic() : type->isInteger(); };
  if (!fits(first) || !fits(right->type)) return {};
  if (isShift(op)) {
    right = promote(checker, right);
    return promotedType(checker, left);
  }
  const QualType type = commonType(checker, left, *right);
  right = convert(checker, right, type);
  return type;
}

bool checkModifiable(Checker& checker, const Expr& target) {
  const QualType type = target.type;
  if (LLVM_LIKELY(target.isLvalue && type->isScalar() && !type.isConst())) return true;
  if (target.isError()) return false;
  if (!target.isLvalue || type->isFunction()) {
    checker.report(target.mark(), msg::NotModifiable,
                   type->isFunction() ? "a function" : "a value that is not stored anywhere");
  } else if (type->isArray()) {
    checker.report(target.mark(), msg::NotModifiable, "a whole array");
  } else if (type.isConst() || (type->isRecord() && type->tag->hasConstMember)) {
    auto report = checker.report(target.mark(), msg::NotModifiable,
                                 "a value of type " + diagnosticText(type) +
                                     (type.isConst() ? "" : ", which has a const member"));
    if (target.kind == ExprKind::Reference)
      report.note(symbolOf(target)->nameRange(), msg::DeclaredHere, symbolOf(target)->name);
  } else {
    return checkComplete(checker, type, target.mark(), "this value");
  }
  return false;
}

/// Null if the operands do not suit the operator.
Expr* makeUpdate(Checker& checker, TokenKind op, Expr* target, Expr* operand, Mark mark, bool givesOldValue) {
  const QualType type = withoutAtomic(target->type).unqualified();
  QualType computationType = type;
  if (type->isPointer() && operand->type->isInteger() && (op == Plus || op == Minus)) {
    if (!checkSteppable(checker, *target)) return checker.errorExpr();
    operand = convert(checker, operand, checker.types.pointerDifferenceType());
  } else {
    computationType = prepareArithmetic(checker, op, *target, operand);
    if (!computationType || computationType->isVector() != type->isVector()) return nullptr;
  }
  const Expr common{ExprKind::Update, op, false, mark.caret, mark.range, type};
  return checker.arena.make<UpdateExpr>(BinaryExpr{common, target, operand}, computationType, givesOldValue);
}

QualType commonPointerType(Checker& checker, const Expr& first, const Expr& second, Mark mark) {
  if (first.type->isNullptr || second.type->isNullptr) {
    const QualType other = first.type->isNullptr ? second.type : first.type;
    return other->isPointer() ? other : QualType();
  }
  if (first.type->isPointer() && isNullPointerConstant(second)) return first.type;
  if (second.type->isPointer() && isNullPointerConstant(first)) return second.type;
  if (first.type->isInteger() || second.type->isInteger()) {
    checker.report(mark, msg::MismatchedArms, first.type, second.type);
    return first.type->isPointer() ? first.type : second.type;
  }
  TypeTable& types = checker.types;
  const QualType a = first.type->element;
  const QualType b = second.type->element;
  QualType target = types.voidType();
  if (haveCompatibleTargets(checker, first.type, second.type))
    target = types.composite(a, b);
  else if (!a->isVoid() && !b->isVoid())
    checker.report(mark, msg::MismatchedArms, first.type, second.type);
  return types.pointerTo(types.qualified(target, baseElement(a).qualifiers() | baseElement(b).qualifiers()));
}

/// Null if the arms have no type in common.
QualType conditionalType(Checker& checker, const Expr& first, const Expr& second, Mark mark) {
  if (checker.env.dialect.isEce467 && first.type->isBool() && second.type->isBool())
    return checker.truthType();
  if (first.type->isNumber() && second.type->isNumber()) return commonType(checker, first, second);
  if (first.type->isVoid() || second.type->isVoid()) return checker.types.voidType();
  if (first.type->isVector() && second.type->isVector()) return vectorOperationType(Plus, first, second);
  if (first.type->isIntegerOrPointer() && second.type->isIntegerOrPointer())
    return commonPointerType(checker, first, second, mark).unqualified();
  return areCompatible(first.type.unqualified(), second.type.unqualified()) ? first.type.unqualified()
                                                                            : QualType();
}

} // namespace

Expr* checkUnary(Checker& checker, const Token& op, Expr* operand) {
  const Mark mark = SourceRange{op.location, operand->range.end};
  if (op.is(Amp)) return addressOf(checker, operand, mark);
  Expr* value = toValue(checker, operand);
  const QualType type = value->type;
  if (op.is(Star))
    return type->isPointer() && !type->isNullptr ? checker.makeDereference(value, mark)
                                                 : invalidOperand(checker, Star, value, mark);
  if (!(op.is(Exclaim) ? type->isScalar()
        : op.is(Tilde) ? laneOf(type)->isInteger() || type->isComplex()
                       : laneOf(type)->isArithmetic()))
    return invalidOperand(checker, op.kind, value, mark);

  const QualType result = op.is(Exclaim) ? checker.truthType() : promotedType(checker, *value);
  if (op.is(Plus)) return checker.makeCast(value, result, mark);
  Expr* expr = checker.make<UnaryExpr>(ExprKind::Unary, result, mark,
                                       op.is(Exclaim) ? value : convert(checker, value, result));
  expr->op = op.kind;
  return expr;
}

Expr* checkIncrement(Checker& checker, const Token& op, Expr* operand, bool isPostfix) {
  if (!checkModifiable(checker, *operand)) return checker.errorExpr();
  const Mark mark{op.location, isPostfix ? SourceRange{operand->range.begin, op.range().end}
                                         : SourceRange{op.location, operand->range.end}};
  Expr* one = checker.makeInteger(checker.types.intType(), op, 1);
  Expr* update = makeUpdate(checker, op.is(PlusPlus) ? Plus : Minus, operand, one, mark, isPostfix);
  return update ? update : invalidOperand(checker, op.kind, operand, mark);
}

Expr* checkBinary(Checker& checker, const Token& op, Expr* left, Expr* right) {
  left = toValue(checker, left);
  right = toValue(checker, right);
  if (op.is(AmpAmp) || op.is(PipePipe)) {
    if (ece467::refusesTruth(checker, *left) || ece467::refusesTruth(checker, *right))
      return checker.errorExpr();
    if (!left->type->isScalar() || !right->type->isScalar()) return invalidOperands(checker, op, left, right);
    return checker.makeBinary(ExprKind::Logical, op, checker.truthType(), left, right);
  }
  if (ece467::refusesOperands(checker, *left, *right, Checker::between(left, op, right)))
    return checker.errorExpr();
  if (const QualType type = prepareArithmetic(checker, op.kind, *left, right))
    return checker.makeBinary(ExprKind::Binary, op,
                              !isComparison(op.kind) ? type
                              : type->isVector()     ? vectorMaskType(checker, type)
                                                     : checker.truthType(),
                              toOperand(checker, left, type), right);
  if (op.is(Plus) || op.is(Minus)) return checkPointerArithmetic(checker, op, left, right);
  return isComparison(op.kind) ? checkPointerComparison(checker, op, left, right)
                               : invalidOperands(checker, op, left, right);
}

Expr* checkSubscript(Checker& checker, Expr* base, Expr* index, Mark mark) {
  base = toValue(checker, base);
  index = toValue(checker, index);
  if (base->isError() || index->isError()) return checker.errorExpr();
  if (LLVM_UNLIKELY(base->type->isVector())) return makeLane(checker, base, index, mark);
  if (base->type->isInteger() && index->type->isPointer()) std::swap(base, index);
  if (!base->type->isPointer() || base->type->element->isFunction())
    return checker.fail(base->mark(), msg::WrongType, "a subscripted value", "an array or a pointer",
                        base->type);
  if (!index->type->isInteger())
    return checker.fail(index->mark(), msg::WrongType, "a subscript", "an integer", index->type);
  Expr* pointer = offsetPointer(checker, Plus, base, index, mark);
  return pointer->isError() ? pointer : checker.makeDereference(pointer, mark);
}

Expr* checkAssignment(Checker& checker, const Token& op, Expr* left, Expr* right) {
  if (!checkModifiable(checker, *left)) return checker.errorExpr();
  if (op.is(Equal))
    return checker.makeBinary(ExprKind::Assign, op, withoutAtomic(left->type).unqualified(), left,
                              convertImplicitly(checker, right, left->type, Conversion::Assignment));
  right = toValue(checker, right);
  if (ece467::refusesOperands(checker, *left, *right, Checker::between(left, op, right)))
    return checker.errorExpr();
  Expr* update = makeUpdate(checker, operatorOfAssignment(op.kind), left, right,
                            Checker::between(left, op, right), false);
  return update ? update : invalidOperands(checker, op, left, right);
}

Expr* checkConditional(Checker& checker, const Token& question, Expr* condition, Expr* whenTrue,
                       Expr* whenFalse) {
  condition = checkCondition(checker, condition);
  Expr* first = whenTrue ? toValue(checker, whenTrue) : condition;
  Expr* second = toValue(checker, whenFalse);
  if (condition->isError() || first->isError() || second->isError()) return checker.errorExpr();
  const Mark mark = Checker::between(condition, question, second);
  if (ece467::refusesOperands(checker, *first, *second, mark)) return checker.errorExpr();
  const QualType type = conditionalType(checker, *first, *second, mark);
  if (!type)
    return checker.fail(mark, msg::InvalidOperands, "?:", first->type.unqualified(),
                        second->type.unqualified());
  return checker.make<ConditionalExpr>(ExprKind::Conditional, type, mark, condition,
                                       whenTrue ? convert(checker, first, type) : nullptr,
                                       convert(checker, second, type));
}

Expr* checkComma(Checker& checker, const Token& comma, Expr* left, Expr* right) {
  right = toValue(checker, right);
  return checker.makeBinary(ExprKind::Comma, comma, right->type.unqualified(), toValue(checker, left), right);
}

} // namespace trefoil::c
