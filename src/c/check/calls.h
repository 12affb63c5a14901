#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// `mark` covers the whole call, with its caret on the closing parenthesis.
Expr* checkCall(Checker& checker, Expr* callee, llvm::MutableArrayRef<Expr*> arguments, Mark mark);

/// Reports unless there are `wanted` arguments, or more if `takesMore`.
bool checkArgumentCount(Checker& checker, const CallExpr& call, size_t wanted, bool takesMore);

/// For a statement with `musttail`, which may be null.
void checkTailCall(Checker& checker, Stmt* statement, Mark mark);

Expr* checkVaArg(Checker& checker, Expr* list, QualType type, Mark mark);

} // namespace trefoil::c
