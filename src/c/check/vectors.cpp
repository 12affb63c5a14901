#include "c/check/vectors.h"

#include "c/check/conversions.h"
#include "c/check/operators.h"
#include "c/tree/constant.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

constexpr uint64_t MaxLanes = 1 << 16;

Expr* reinterpretOrFill(Checker& checker, Expr* operand, QualType to) {
  return checker.makeCast(operand, to.unqualified(), operand->mark());
}

bool isExactIn(const Constant& constant, QualType lane) {
  if (const auto* integer = std::get_if<llvm::APSInt>(&constant)) {
    if (lane->isInteger())
      return (integer->isNegative() ? integer->getSignificantBits() : integer->getActiveBits()) <=
             lane->width();
    return llvm::APFloat(floatFormat(lane))
               .convertFromAPInt(*integer, integer->isSigned(), llvm::APFloat::rmTowardZero) ==
           llvm::APFloat::opOK;
  }
  const auto* real = std::get_if<llvm::APFloat>(&constant);
  bool losesInfo = true;
  if (real && lane->isFloating())
    llvm::APFloat(*real).convert(floatFormat(lane), llvm::APFloat::rmTowardZero, &losesInfo);
  return !losesInfo;
}

/// A number may stand for a vector of copies of itself, unless it could be cut short.
bool canFill(const Expr& scalar, QualType vector) {
  const QualType type = scalar.type;
  const QualType lane = vector->element;
  if (!type->isArithmetic() || (type->isFloating() && lane->isInteger())) return false;
  if (vector->isExtVector) return true;
  if (const std::optional<Constant> constant = evaluate(scalar)) return isExactIn(*constant, lane);
  return type->size() <= lane->size();
}

} // namespace

QualType checkVectorType(Checker& checker, QualType element, const Attributes& attributes, Mark mark) {
  if (element->isError()) return element;
  const bool isExt = attributes.has(Attribute::ExtVectorType);
  const uint64_t size = attributes.operands().vectorSize;
  const uint64_t length = isExt ? size : size / std::max<uint64_t>(element->size(), 1);
  const auto refuse = [&](llvm::StringRef wanted) {
    checker.report(mark, msg::InvalidAttribute, isExt ? "ext_vector_type" : "vector_size", wanted);
    return checker.types.error();
  };
  if (!element->isArithmetic() || element->isBool() || element->isBitInt() || element->isEnum())
    return refuse("an integer or floating type");
  if (element->is(TypeKind::LongDouble)) return refuse("a type other than 'long double'");
  if (length == 0 || length > MaxLanes || (!isExt && size % element->size() != 0))
    return refuse("room for a whole number of elements, from 1 to " + std::to_string(MaxLanes));
  return {checker.types.vectorOf(element, length, isExt).get(), element.qualifiers()};
}

Expr* convertVector(Checker& checker, Expr* value, QualType to, bool isCast) {
  const QualType from = value->type;
  if (to->isExtVector && from->isArithmetic()) return toVectorOperand(checker, value, to);
  const auto holdsBits = [](QualType type) {
    return type->isVector() || (type->isInteger() && !type->isBool() && !type->isBitInt());
  };
  if (!holdsBits(from) || !holdsBits(to) || from->size() != to->size()) return nullptr;
  if (!isCast && from->isExtVector && to->isExtVector && !haveSameRepresentation(from, to)) return nullptr;
  return isCast || !haveSameRepresentation(from, to) ? reinterpretOrFill(checker, value, to) : value;
}

QualType vectorOperationType(TokenKind op, const Expr& left, const Expr& right) {
  const QualType first = withoutAtomic(left.type).unqualified();
  const QualType second = right.type.unqualified();
  const QualType vector = first->isVector() ? first : second;
  if (!worksOnFloats(op) && !(laneOf(first)->isInteger() && laneOf(second)->isInteger())) return {};
  if (first->isVector() && second->isVector())
    return (isShift(op) ? first->length == second->length : first->size() == second->size()) ? vector
                                                                                             : QualType();
  return isShift(op) || canFill(first->isVector() ? right : left, vector) ? vector : QualType();
}

Expr* toVectorOperand(Checker& checker, Expr* operand, QualType vector) {
  if (!operand->type->isVector())
    return reinterpretOrFill(checker, convert(checker, operand, vector->element), vector);
  // The counts of a shift may be of another size, and stay as they are.
  return operand->type->size() == vector->size() ? convert(checker, operand, vector) : operand;
}

QualType vectorMaskType(Checker& checker, QualType vector) {
  const uint64_t size = vector->element->size();
  QualType lane = checker.types.integer(size, /*isSigned=*/true);
  // The same choice among types of one size as clang's, which _Generic can tell.
  if (size == 1) lane = checker.types.basic(TypeKind::Char);
  if (size == 8 && !vector->isExtVector) lane = checker.types.basic(TypeKind::LongLong);
  return checker.types.vectorOf(lane, vector->length, vector->isExtVector);
}

Expr* makeLane(Checker& checker, Expr* whole, Expr* index, Mark mark) {
  TypeTable& types = checker.types;
  if (Variable* variable = variableHolding(*whole)) variable->isAddressTaken = true;
  // The lanes are as packed as the whole, and may be written as part of a vector of another type.
  Type* lane = types.copy(whole->type->element);
  lane->mayAlias = true;
  const auto* member = as<MemberExpr>(whole);
  lane->ownAlignment =
      std::min({lane->alignment(), whole->type->alignment(), member ? member->field->alignment : UINT32_MAX});
  Expr* address = checker.make<UnaryExpr>(ExprKind::AddressOf, types.pointerTo(whole->type), mark, whole);
  Expr* result = checkSubscript(
      checker, reinterpretOrFill(checker, address, types.pointerTo({lane, whole->type.qualifiers()})), index,
      mark);
  if (result->isError()) return result;
  result->type = {whole->type->element.get(), whole->type.qualifiers()};
  result->isLvalue = whole->isLvalue;
  return result;
}

Expr* checkNamedLane(Checker& checker, Expr* vector, const Token& name) {
  const llvm::StringRef text = name.text();
  uint64_t index = UINT64_MAX;
  if (text.size() == 1)
    index = std::min(llvm::StringRef("xyzw").find(text), llvm::StringRef("rgba").find(text));
  if (text.size() == 2 && llvm::toLower(text[0]) == 's') index = llvm::hexDigitValue(text[1]);
  if (index < vector->type->length)
    return makeLane(checker, vector, checker.makeInteger(checker.types.intType(), name, index), name);
  if (text.size() == 1) return checker.fail(name, msg::NoSuchMember, vector->type.unqualified(), name.name);
  return checker.fail(name, msg::Unsupported, "naming several elements of a vector at once");
}

} // namespace trefoil::c
