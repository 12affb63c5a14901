#include "c/lower/statements.h"

#include "c/lower/aggregates.h"
#include "c/lower/assembly.h"
#include "c/lower/calls.h"
#include "c/lower/conditions.h"
#include "c/lower/locals.h"
#include "c/lower/values.h"
#include "c/tree/constant.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

/// A range with more values than this is tested by comparison, and not listed in the switch.
constexpr unsigned MaxListedRange = 64;

void lowerStatement(FunctionLowering& state, const Stmt* statement);

/// The extent of a block's variables, for cleanups and for the debugger.
class BlockScope {
public:
  BlockScope(FunctionLowering& state, const Block& block)
      : state_(state), block_(block), outer_(state.scope), depth_(state.cleanups.size()) {
    if (outer_ && &block != state.function.body && declaresVariables())
      state.scope = state.module.debug->describeBlock(outer_, block.location);
    for (const Stmt* statement = block.first; statement; statement = statement->next)
      lowerStatement(state, statement);
  }

  void close() {
    if (state_.cleanups.size() != depth_) state_.locate(block_.end);
    runCleanups(state_, depth_, Leaving::AtEnd);
    state_.cleanups.truncate(depth_);
    state_.scope = outer_;
  }

private:
  bool declaresVariables() const {
    for (const Stmt* statement = block_.first; statement; statement = statement->next)
      if (statement->kind == StmtKind::Declaration) return true;
    return false;
  }

  FunctionLowering& state_;
  const Block& block_;
  llvm::DIScope* outer_;
  size_t depth_;
};

void placeNamedLabel(FunctionLowering& state, const Label& label) {
  state.builder.placeOpen(state.targetOf(label));
  if (!state.scope) return;
  DebugTypes& debug = *state.module.debug;
  const DebugTypes::Line line = debug.lineOf(label.location);
  // A label's scope is the whole function.
  llvm::DISubprogram* function = state.builder.function().getSubprogram();
  llvm::DILabel* description = debug.createLabel(function, label.name->text(), line.file, line.number,
                                                 line.column, /*IsArtificial=*/false, std::nullopt);
  state.builder.GetInsertBlock()->insertDbgRecordBefore(
      new llvm::DbgLabelRecord(description, llvm::DebugLoc(debug.locationIn(function, label.location))),
      state.builder.GetInsertPoint());
}

void lowerIf(FunctionLowering& state, const IfStmt& statement) {
  ir::FunctionBuilder& builder = state.builder;
  ir::JumpTarget end{"if.end"};
  // All the arms of an `else if` chain go straight to one end.
  const Stmt* rest = &statement;
  while (const IfStmt* arm = as<IfStmt>(rest)) {
    ir::JumpTarget then{"if.then"};
    ir::JumpTarget otherwise{"if.else"};
    state.locate(arm->location);
    if (builder.isReachable()) emitBranch(state, *arm->condition, then, arm->otherwise ? otherwise : end);
    builder.place(then);
    lowerStatement(state, arm->then);
    rest = arm->otherwise;
    if (!rest) break;
    builder.jump(end);
    builder.place(otherwise);
  }
  lowerStatement(state, rest);
  builder.place(end);
}

/// C11 lets a loop be assumed to end, unless its condition is a constant.
void markProgress(FunctionLowering& state, const LoopStmt& loop, llvm::BasicBlock* header,
                  const llvm::BasicBlock* before) {
  const Environment& env = state.module.env;
  if (!env.code.isOptimizing() || !env.dialect.isC11() || !loop.condition || evaluate(*loop.condition))
    return;
  llvm::LLVMContext& context = state.module.context;
  llvm::MDNode* properties = llvm::MDNode::getDistinct(
      context, {nullptr, llvm::MDNode::get(context, llvm::MDString::get(context, "llvm.loop.mustprogress"))});
  properties->replaceOperandWith(0, properties);
  for (llvm::BasicBlock* from : llvm::predecessors(header))
    if (from != before) from->getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, properties);
}

void lowerLoop(FunctionLowering& state, const LoopStmt& loop) {
  ir::FunctionBuilder& builder = state.builder;
  const bool testsFirst = loop.kind == StmtKind::While;
  ir::JumpTarget header{testsFirst ? "loop.test" : "loop.body"};
  ir::JumpTarget next{"loop.next"};
  ir::JumpTarget end{"loop.end"};
  // Macros wrap statements in `do ... while (0)`, which needs no block of its own.
  const bool repeats = testsFirst || evaluateTruth(*loop.condition, Folding::Strict) != false;
  const llvm::BasicBlock* before = builder.GetInsertBlock();
  if (repeats) builder.placeOpen(header);
  if (testsFirst && loop.condition) {
    ir::JumpTarget body{"loop.body"};
    emitBranch(state, *loop.condition, body, end);
    builder.place(body);
  }
  {
    const llvm::SaveAndRestore onBreak(state.breakExit, {&end, state.cleanups.size()});
    const llvm::SaveAndRestore onContinue(state.continueExit, {&next, state.cleanups.size()});
    lowerStatement(state, loop.body);
  }
  if (builder.place(next) && repeats) {
    if (loop.step) emitIgnored(state, *loop.step);
    state.locate(testsFirst ? loop.location : loop.condition->location);
    if (testsFirst)
      builder.jump(header);
    else
      emitBranch(state, *loop.condition, header, end);
    markProgress(state, loop, header.block, before);
  }
  builder.place(end);
}

void emitDispatch(FunctionLowering& state, const SwitchStmt& statement, ir::JumpTarget& otherwise) {
  ir::FunctionBuilder& builder = state.builder;
  llvm::Value* value = emitScalar(state, *statement.value);
  state.locate(statement.location);
  const auto constant = [&](unsigned __int128 key) { return builder.getInt(statement.caseValue(key)); };
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(value);
  for (const auto& [low, high, label] : statement.cases) {
    if ((!known && high - low < MaxListedRange) || !builder.isReachable()) continue;
    ir::JumpTarget outside{"case.outside"};
    builder.branch(builder.CreateICmpULE(builder.CreateSub(value, constant(low)),
                                         builder.CreateSub(constant(high), constant(low))),
                   state.targetOf(*label), outside);
    builder.place(outside);
  }
  if (known || !builder.isReachable()) return builder.jump(otherwise);

  llvm::SwitchInst* table = builder.CreateSwitch(value, builder.blockOf(otherwise), statement.cases.size());
  for (const auto& [low, high, label] : statement.cases)
    for (unsigned i = 0; high - low < MaxListedRange && i <= high - low; ++i)
      table->addCase(constant(low + i), builder.blockOf(state.targetOf(*label)));
  builder.endBlock();
}

void lowerSwitch(FunctionLowering& state, const SwitchStmt& statement) {
  ir::JumpTarget end{"switch.end"};
  if (state.builder.isReachable())
    emitDispatch(state, statement, statement.defaultLabel ? state.targetOf(*statement.defaultLabel) : end);
  const llvm::SaveAndRestore onBreak(state.breakExit, {&end, state.cleanups.size()});
  lowerStatement(state, statement.body);
  state.builder.place(end);
}

void lowerComputedGoto(FunctionLowering& state, const Expr& target) {
  llvm::Value* address = emitScalar(state, target);
  if (state.builder.isReachable()) {
    if (!state.dispatchAddress) state.dispatchAddress = llvm::PHINode::Create(address->getType(), 0);
    state.dispatchAddress->addIncoming(address, state.builder.GetInsertBlock());
  }
  state.builder.jump(state.dispatch);
}

void lowerExit(FunctionLowering& state, const LoopExit& exit) {
  runCleanups(state, exit.cleanupDepth);
  state.builder.jump(*exit.target);
}

/// `value` is null where none is given.
void lowerReturn(FunctionLowering& state, const Expr* value, Location location) {
  const QualType type = state.function.definedType->element;
  ir::Operand result = state.result;
  if (value && type->isVoid())
    emitIgnored(state, *value);
  else if (value && type->isRecord())
    emitAggregateInto(state, *value, state.result);
  else if (value)
    result = emitScalar(state, *value);
  else if (type->isValue() && state.function.name->text() == "main")
    result = llvm::Constant::getNullValue(state.types.valueType(type));
  else if (type->isValue())
    result = llvm::UndefValue::get(state.types.valueType(type));

  state.locate(location);
  runCleanups(state, 0);
  if (state.builder.isReachable()) ir::emitReturn(state.builder, state.signature, result);
}

void lowerReachable(FunctionLowering& state, const Stmt& statement) {
  const Expr* value = nullptr;
  switch (statement.kind) {
  case StmtKind::Goto: return lowerGoto(state, *static_cast<const LabelStmt&>(statement).label);
  case StmtKind::Assembly: return lowerAssembly(state, *as<AssemblyStmt>(&statement));
  case StmtKind::Fallthrough: return;
  case StmtKind::Break: return lowerExit(state, state.breakExit);
  case StmtKind::Continue: return lowerExit(state, state.continueExit);
  default: value = static_cast<const ValueStmt&>(statement).value;
  }
  if (static_cast<const ValueStmt&>(statement).isTailCall) return emitTailCall(state, *as<CallExpr>(value));
  if (statement.kind == StmtKind::Return) return lowerReturn(state, value, statement.location);
  if (statement.kind == StmtKind::ComputedGoto) return lowerComputedGoto(state, *value);
  emitIgnored(state, *value);
}

void lowerStatement(FunctionLowering& state, const Stmt* statement) {
  if (!statement) return;
  const bool isReachable = state.builder.isReachable();
  if (!isReachable && !statement->containsLabel && statement->kind != StmtKind::Declaration) return;
  if (statement->kind != StmtKind::Block && statement->kind != StmtKind::Label)
    state.locate(statement->location);
  switch (statement->kind) {
  case StmtKind::Block: return BlockScope(state, *as<Block>(statement)).close();
  case StmtKind::Declaration: return declareLocal(state, *as<DeclarationStmt>(statement)->variable);
  case StmtKind::If: return lowerIf(state, *as<IfStmt>(statement));
  case StmtKind::While:
  case StmtKind::DoWhile: return lowerLoop(state, *static_cast<const LoopStmt*>(statement));
  case StmtKind::Switch: return lowerSwitch(state, *as<SwitchStmt>(statement));
  case StmtKind::Label: {
    const Label& label = *static_cast<const LabelStmt*>(statement)->label;
    if (label.name) return placeNamedLabel(state, label);
    state.builder.place(state.targetOf(label));
    return;
  }
  default:
    if (isReachable) lowerReachable(state, *statement);
  }
}

} // namespace

void lowerBody(FunctionLowering& state) {
  const Block& body = *state.function.body;
  BlockScope(state, body).close();
  if (state.builder.isReachable()) lowerReturn(state, nullptr, body.end);
}

void lowerGoto(FunctionLowering& state, const Label& label) {
  size_t depth = state.cleanups.size();
  while (depth > 0 && !state.cleanups[depth - 1].variable->isInScopeAt(label.point)) --depth;
  runCleanups(state, depth);
  state.builder.jump(state.targetOf(label));
}

llvm::Value* emitStatements(FunctionLowering& state, const StatementsExpr& expr, ir::Address destination) {
  BlockScope scope(state, *expr.block);
  state.builder.continueInDeadCode();
  llvm::Value* value = expr.result ? emitValue(state, *expr.result, destination) : nullptr;
  scope.close();
  return value;
}

} // namespace trefoil::c
