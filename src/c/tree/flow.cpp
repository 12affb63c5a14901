#include "c/tree/flow.h"

#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

/// Which ways out of the innermost loop or switch are taken.
struct Exits {
  bool breaks = false;
  bool continues = false;
};

bool neverReturns(const Expr* expr) {
  const auto* call = as<CallExpr>(expr);
  if (!call || !call->directCallee()) return false;
  return call->directCallee()->attributes.has(Attribute::NoReturn) ||
         call->builtin() == Builtin::Unreachable || call->builtin() == Builtin::Trap;
}

bool completes(const Stmt* statement, bool isReached, Exits& exits);

bool loopCompletes(const LoopStmt& loop, bool isReached) {
  Exits exits;
  const bool bodyEnds = completes(loop.body, isReached, exits) || exits.continues;
  const bool isTested = bodyEnds || (isReached && loop.kind == StmtKind::While);
  return exits.breaks ||
         (isTested && loop.condition && !loop.condition->isError() && evaluateTruth(*loop.condition) != true);
}

bool completes(const Stmt* statement, bool isReached, Exits& exits) {
  if (!statement) return isReached;
  switch (statement->kind) {
  case StmtKind::Block:
    for (const Stmt* inner = as<Block>(statement)->first; inner; inner = inner->next)
      isReached = completes(inner, isReached, exits);
    return isReached;
  case StmtKind::If: {
    const bool thenCompletes = completes(as<IfStmt>(statement)->then, isReached, exits);
    return completes(as<IfStmt>(statement)->otherwise, isReached, exits) || thenCompletes;
  }
  case StmtKind::While:
  case StmtKind::DoWhile: return loopCompletes(*static_cast<const LoopStmt*>(statement), isReached);
  case StmtKind::Switch: {
    Exits inner;
    const bool bodyEnds = completes(as<SwitchStmt>(statement)->body, false, inner);
    exits.continues |= inner.continues;
    return bodyEnds || inner.breaks || (isReached && !as<SwitchStmt>(statement)->defaultLabel);
  }
  case StmtKind::Break: exits.breaks |= isReached; return false;
  case StmtKind::Continue: exits.continues |= isReached; return false;
  case StmtKind::Expression:
    return isReached && !neverReturns(static_cast<const ValueStmt*>(statement)->value);
  case StmtKind::Declaration: return isReached;
  case StmtKind::Label: return true;
  default: return false;
  }
}

} // namespace

bool canComplete(const Block& block) {
  Exits exits;
  return completes(&block, true, exits);
}

} // namespace trefoil::c
