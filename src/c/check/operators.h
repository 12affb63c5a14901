#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// `+ - ~ ! * &`
Expr* checkUnary(Checker& checker, const Token& op, Expr* operand);
Expr* checkIncrement(Checker& checker, const Token& op, Expr* operand, bool isPostfix);
/// Any operator that has a binaryPrecedence.
Expr* checkBinary(Checker& checker, const Token& op, Expr* left, Expr* right);
Expr* checkSubscript(Checker& checker, Expr* base, Expr* index, Mark mark);
/// `=` or a compound assignment.
Expr* checkAssignment(Checker& checker, const Token& op, Expr* left, Expr* right);
/// `whenTrue` may be null.
Expr* checkConditional(Checker& checker, const Token& question, Expr* condition, Expr* whenTrue,
                       Expr* whenFalse);
Expr* checkComma(Checker& checker, const Token& comma, Expr* left, Expr* right);

} // namespace trefoil::c
