#pragma once

// The checks that the walk of a tree calls, by the file that has them.

#include "c/warnings/context.h"
#include "c/warnings/expressions.h"
#include "ir/dialogue.h"

namespace trefoil::c {

/// The function that holds the statements typed at a prompt, whose values are there to be seen.
inline bool isPromptAction(const Function& function) { return function.name->text() == Dialogue::ActionName; }

// operators.cpp
void inspectArithmetic(WarningContext& context, const Expr& expr);
void inspectLogical(WarningContext& context, const Expr& expr);
void inspectAssignment(WarningContext& context, const Expr& expr);
void inspectStringOffset(WarningContext& context, const Expr& expr);
void inspectSubscript(WarningContext& context, const Expr& element, bool isOnlyAddressed);
/// The condition of an `if` or a loop.
void inspectCondition(WarningContext& context, const Expr& condition);

// comparisons.cpp
void inspectComparison(WarningContext& context, const Expr& expr);
/// A pointer whose truth is asked.
void inspectTestedPointer(WarningContext& context, const Expr& pointer);

// conversions.cpp
void inspectCast(WarningContext& context, const Expr& cast);
void inspectBitFieldValue(WarningContext& context, const Field& field, const Expr& value);

// initializers.cpp
void inspectList(WarningContext& context, const InitializerList& list);

// calls.cpp
void inspectCall(WarningContext& context, const CallExpr& call, const Function& callee);

// formats.cpp
void inspectFormat(WarningContext& context, const CallExpr& call, const Function& callee);

// unused_values.cpp
void inspectDiscarded(WarningContext& context, const Expr& expr);

// statements.cpp
void inspectSwitch(WarningContext& context, const SwitchStmt& statement);
void inspectReturn(WarningContext& context, const ValueStmt& statement);

// layout.cpp
/// How an `if`, a loop or the block of a `for` is laid out in the text.
void inspectLayout(WarningContext& context, const Stmt& statement);

// control_flow.cpp
/// What the walk has seen of a function. Each is a reason to follow its paths.
struct FunctionTraits {
  bool callsItself = false;
  bool hasUnsetVariable = false;
  bool hasSwitch = false;
};
/// Also gives the warnings that were postponed.
void inspectControlFlow(WarningContext& context, const Function& function, FunctionTraits traits);

} // namespace trefoil::c
