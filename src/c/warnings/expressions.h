#pragma once

// Questions about checked expressions: how they were written, and what values they can have.

#include "c/tree/expr.h"

#include <llvm/ADT/APSInt.h>

#include <optional>

namespace trefoil::c {

/// Calls `visit` on each operand, in order. The statements inside a statement expression are left to the
/// caller.
template <typename Visit> LLVM_ATTRIBUTE_ALWAYS_INLINE void forEachOperand(const Expr& expr, Visit visit) {
  const auto visitIfAny = [&](const Expr* operand) {
    if (operand) visit(*operand);
  };
  switch (expr.kind) {
  case ExprKind::Cast:
  case ExprKind::Unary:
  case ExprKind::Dereference:
  case ExprKind::AddressOf:
  case ExprKind::VaArg: return visit(*operandOf(expr));
  case ExprKind::Member: return visit(*as<MemberExpr>(&expr)->record);
  case ExprKind::Binary:
  case ExprKind::PointerOffset:
  case ExprKind::PointerDifference:
  case ExprKind::Logical:
  case ExprKind::Comma:
  case ExprKind::Assign:
  case ExprKind::Update: visit(*leftOf(expr)); return visit(*rightOf(expr));
  case ExprKind::Conditional:
    visit(*as<ConditionalExpr>(&expr)->condition);
    visitIfAny(as<ConditionalExpr>(&expr)->whenTrue);
    return visit(*as<ConditionalExpr>(&expr)->whenFalse);
  case ExprKind::Call:
    visit(*as<CallExpr>(&expr)->callee);
    for (const Expr* argument : as<CallExpr>(&expr)->arguments) visit(*argument);
    return;
  case ExprKind::CompoundLiteral: return visitIfAny(as<Variable>(symbolOf(expr))->initializer);
  case ExprKind::InitializerList: {
    // A range designator repeats one value.
    const Expr* previous = as<InitializerList>(&expr)->base;
    visitIfAny(previous);
    for (const auto& [index, value] : as<InitializerList>(&expr)->entries)
      if (std::exchange(previous, value) != value) visit(*value);
    return;
  }
  default: return;
  }
}

/// Only a cast that was written has a place of its own.
inline bool isImplicitCast(const Expr& expr) {
  return expr.kind == ExprKind::Cast && expr.location == operandOf(expr)->location;
}

inline const Expr& asWritten(const Expr& expr) {
  const Expr* inner = &expr;
  while (isImplicitCast(*inner)) inner = operandOf(*inner);
  return *inner;
}

inline const Expr& withoutCasts(const Expr& expr) {
  const Expr* inner = &expr;
  while (inner->kind == ExprKind::Cast) inner = operandOf(*inner);
  return *inner;
}

/// Whether an operator with two operands, or `++` or `--`, was written without parentheses around it. They
/// leave no node, but widen its range.
inline bool isBare(const Expr& binary) {
  const bool isPrefix = binary.kind == ExprKind::Update && binary.range.begin == binary.location;
  return isPrefix ||
         (binary.range.begin == leftOf(binary)->range.begin && binary.range.begin != binary.location);
}

inline bool isComparison(const Expr& expr) { return expr.kind == ExprKind::Binary && isComparison(expr.op); }

/// The variable that `expr` names, if it is just a name.
inline const Variable* variableNamedBy(const Expr& expr) {
  return expr.kind == ExprKind::Reference ? as<Variable>(symbolOf(expr)) : nullptr;
}

/// The operand of a `sizeof`, if that is what gave this constant and it was not a type.
inline const Expr* operandOfSizeof(const Expr& expr) {
  return expr.kind == ExprKind::Integer && expr.op == TokenKind::Sizeof
             ? static_cast<const SizeofExpr&>(expr).operand
             : nullptr;
}

/// As evaluateInteger, but it gives up on a large expression, so that asking at every node takes linear time.
std::optional<llvm::APSInt> smallConstant(const Expr& expr);
bool isNull(const Expr& expr);
/// Whether the value is 0 or 1 by its type or its operator.
bool isTruthValue(const Expr& expr);

struct ValueRange {
  unsigned bits;
  bool isNonNegative;
};
/// What an integer expression is likely to hold. It takes arithmetic not to outgrow its operands.
ValueRange likelyRange(const Expr& expr);
ValueRange rangeOfConstant(const llvm::APSInt& value);

} // namespace trefoil::c
