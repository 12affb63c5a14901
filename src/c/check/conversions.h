#pragma once

#include "c/check/checker.h"

#include <llvm/ADT/APSInt.h>

namespace trefoil::c {

Expr* toValueSlowly(Checker& checker, Expr* expr);

/// Prepares an expression to be used for its value: arrays and functions decay to pointers, and an atomic
/// object is read.
inline Expr* toValue(Checker& checker, Expr* expr) {
  return LLVM_LIKELY(expr->type->kind <= TypeKind::Vector) ? expr : toValueSlowly(checker, expr);
}

Expr* makeConversion(Checker& checker, Expr* value, QualType to);

/// Converts between scalar types, with no checks. Where the representation is the same it adds no node, so
/// the result may have a different spelling of the type.
inline Expr* convert(Checker& checker, Expr* value, QualType to) {
  return haveSameRepresentation(value->type, to) ? value : makeConversion(checker, value, to);
}

/// The bit-field that an expression's value comes straight from, if any.
const Field* bitFieldOf(const Expr& expr);
QualType promotedType(Checker& checker, const Expr& value);
inline Expr* promote(Checker& checker, Expr* value) {
  return convert(checker, value, promotedType(checker, *value));
}
/// What an argument without a parameter type becomes.
QualType promotedArgumentType(Checker& checker, const Expr& value);
/// The type that the usual arithmetic conversions give.
QualType commonType(Checker& checker, const Expr& left, const Expr& right);
/// The same for real types that need no more promotion.
QualType commonRealType(Checker& checker, QualType first, QualType second);

/// The variable that an lvalue names, or names a member of, if any.
Variable* variableHolding(const Expr& lvalue);

bool isNullPointerConstant(const Expr& value);

/// Converts as assignment does.
Expr* convertImplicitly(Checker& checker, Expr* expr, QualType to, Conversion conversion);
Expr* checkCast(Checker& checker, Expr* operand, QualType to, Mark mark);
Expr* checkCondition(Checker& checker, Expr* expr);

/// Reports unless the expression is an integer constant. `what` names it in the message.
std::optional<llvm::APSInt> checkIntegerConstant(Checker& checker, const Expr& expr, llvm::StringRef what);
/// Reports unless the type is complete.
bool checkComplete(Checker& checker, QualType type, Mark mark, llvm::StringRef what);

} // namespace trefoil::c
