#include "c/check/complex.h"

#include "c/check/conversions.h"
#include "c/check/vectors.h"

namespace trefoil::c {

Expr* makeComplex(Checker& checker, Expr* real, Expr* imaginary, Mark mark) {
  auto* list = checker.make<InitializerList>(ExprKind::InitializerList,
                                             checker.types.complexOf(imaginary->type), mark);
  const InitializerList::Entry parts[] = {{0, real}, {1, imaginary}};
  list->entries = checker.arena.copy(llvm::ArrayRef(parts).drop_front(real ? 0 : 1));
  list->capacity = list->entries.size();
  return list;
}

Expr* checkComplexPair(Checker& checker, Expr* real, Expr* imaginary, Mark mark) {
  real = toValue(checker, real);
  imaginary = toValue(checker, imaginary);
  if (real->isError() || imaginary->isError()) return checker.errorExpr();
  if (!real->type->isFloating() || real->type->kind != imaginary->type->kind)
    return checker.fail(mark, msg::InvalidOperands, "__builtin_complex", real->type.unqualified(),
                        imaginary->type.unqualified());
  return makeComplex(checker, real, imaginary, mark);
}

Expr* checkComplexPart(Checker& checker, const Token& op, Expr* operand) {
  const Mark mark = SourceRange{op.location, operand->range.end};
  const bool isImaginary = op.is(TokenKind::ImaginaryPart);
  operand = toValue(checker, operand);
  const QualType type = operand->type.unqualified();
  if (type->isError() || (type->isArithmetic() && !isImaginary)) return operand;
  if (!type->isNumber()) return checker.fail(mark, msg::InvalidOperand, spelling(op.kind), type);
  if (!type->isComplex()) operand = convert(checker, operand, checker.types.complexOf(type));
  return makeLane(checker, operand, checker.makeInteger(checker.types.intType(), mark, isImaginary), mark);
}

QualType commonComplexType(Checker& checker, QualType first, QualType second) {
  // The parts of a complex integer are not promoted.
  const auto part = [&](QualType type) {
    return type->isComplex() ? type->element : promotedType(checker, {.type = type});
  };
  return checker.types.complexOf(commonRealType(checker, part(first), part(second)));
}

} // namespace trefoil::c
