#include "c/warnings/checks.h"

namespace trefoil::c {
namespace {

/// Keeps the cost of a long chain of operators linear.
constexpr int MaxDepth = 32;

/// The part of a discarded expression that was computed for nothing, if any.
const Expr* findWasted(const Expr& written, int depth) {
  const Expr& expr = asWritten(written);
  if (depth > MaxDepth || expr.type->isVoid() || expr.isError() || expr.type.isVolatile() ||
      expr.type->isVariablyModified || expr.type->isAtomic())
    return nullptr;
  const auto inPart = [&](const Expr* part) { return part ? findWasted(*part, depth + 1) : nullptr; };
  switch (expr.kind) {
  case ExprKind::Assign:
  case ExprKind::Update:
  case ExprKind::VaArg:
  case ExprKind::CompoundLiteral: return nullptr;
  // `(work(), 0)` is how a macro hides a value.
  case ExprKind::Comma: return isNull(*rightOf(expr)) ? nullptr : inPart(rightOf(expr));
  case ExprKind::Logical: return inPart(rightOf(expr)) && inPart(leftOf(expr)) ? &expr : nullptr;
  case ExprKind::Conditional:
    return inPart(as<ConditionalExpr>(&expr)->whenTrue) ? inPart(as<ConditionalExpr>(&expr)->whenFalse)
                                                        : nullptr;
  case ExprKind::Statements:
    return expr.location.isInMacro() ? nullptr : inPart(as<StatementsExpr>(&expr)->result);
  case ExprKind::Call: {
    const Function* callee = as<CallExpr>(&expr)->directCallee();
    return callee && callee->attributes.hasAny(Attribute::NoDiscard, Attribute::Pure, Attribute::Const)
               ? &expr
               : nullptr;
  }
  default: return &expr;
  }
}

} // namespace

void inspectDiscarded(WarningContext& context, const Expr& expr) {
  const Expr* wasted = findWasted(expr, 0);
  if (!wasted || (context.function && isPromptAction(*context.function))) return;
  const Function* callee = wasted->kind == ExprKind::Call ? as<CallExpr>(wasted)->directCallee() : nullptr;
  if (callee && callee->attributes.has(Attribute::NoDiscard)) {
    context.report(wasted->mark(), msg::UnusedResult, callee->name);
    return;
  }
  // A macro may be meant for use both as a value and as a statement.
  if (expr.range.begin.isInMacro() || expr.location.isInMacro() || context.isFromMacro(wasted->location))
    return;
  if (callee)
    context.report(wasted->mark(), msg::UselessCall, callee->name);
  else if (wasted == &expr && isComparison(expr) && isBare(expr))
    context.report(expr.mark(), msg::UnusedComparison);
  else
    context.reportIfReached(expr, wasted->mark(), msg::UnusedValue);
}

} // namespace trefoil::c
