#include "c/tree/flow.h"

#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

/// Which ways out of the innermost loop or switch are taken.
struct Exits {
  bool breaks = false;
  bool continues = false;
};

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
  case StmtKind::Expression: {
    const auto* call = as<CallExpr>(static_cast<const ValueStmt*>(statement)->value);
    return isReached && !(call && neverReturns(*call));
  }
  case StmtKind::Label: return true;
  case StmtKind::Goto:
  case StmtKind::ComputedGoto:
  case StmtKind::Return: return false;
  default: return isReached;
  }
}

} // namespace

bool neverReturns(const CallExpr& call) {
  const Function* callee = call.directCallee();
  if (!callee) return call.functionType()->isNoReturn;
  // Old code declares the C library's functions itself, without the attribute.
  return callee->attributes.has(Attribute::NoReturn) || callee->type->isNoReturn ||
         call.builtin() == Builtin::Unreachable || call.builtin() == Builtin::Trap ||
         llvm::is_contained({"abort", "exit", "_exit", "_Exit", "longjmp", "_longjmp", "siglongjmp"},
                            libraryName(*callee));
}

llvm::StringRef libraryName(const Function& function) {
  llvm::StringRef name = function.linkage == Linkage::Internal ? "" : function.name->text();
  name.consume_front("__builtin_");
  return name;
}

bool canComplete(const Block& block) {
  Exits exits;
  return completes(&block, true, exits);
}

} // namespace trefoil::c
