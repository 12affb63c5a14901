#include "c/warnings/flow_graph.h"

#include "c/tree/assembly.h"
#include "c/tree/constant.h"
#include "c/tree/flow.h"
#include "c/warnings/enum_switch.h"
#include "c/warnings/expressions.h"
#include "c/warnings/known_truth.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

using NodeId = FlowGraph::NodeId;
using AccessKind = FlowGraph::Access::Kind;

constexpr uint32_t None = UINT32_MAX;

class GraphBuilder {
public:
  GraphBuilder(FlowGraph& graph, const Function& function,
               llvm::DenseMap<const Expr*, std::optional<NodeId>>& watched)
      : graph_(graph), function_(function), watched_(watched), labelNodes_(function.labelCount, None),
        variableNumbers_(function.localCount, None) {}

  /// Returns the edges. Those from one node are together.
  std::vector<std::pair<NodeId, NodeId>> build() {
    begin(makeNode());
    add(function_.body);
    graph_.end = current_;
    node().leavesFunction = true;
    if (anyLabel_ != None)
      for (const Label* label : function_.addressTakenLabels) link(anyLabel_, nodeOf(*label));
    return std::move(edges_);
  }

private:
  FlowGraph::Node& node() { return graph_.nodes[current_]; }
  NodeId makeNode() {
    graph_.nodes.emplace_back();
    return graph_.nodes.size() - 1;
  }
  NodeId nodeOf(const Label& label) {
    if (labelNodes_[label.index] == None) labelNodes_[label.index] = makeNode();
    return labelNodes_[label.index];
  }
  void link(NodeId from, NodeId to) { edges_.emplace_back(from, to); }
  void begin(NodeId next) {
    current_ = next;
    node().firstAccess = graph_.accesses.size();
  }
  void flowInto(NodeId next) {
    link(current_, next);
    begin(next);
  }
  void jumpTo(NodeId target) {
    link(current_, target);
    begin(makeNode());
  }
  /// Most loops are the `do ... while (0)` of a macro, which has no use for nodes of its own.
  NodeId madeOnDemand(NodeId& target) { return target == None ? target = makeNode() : target; }
  void leaveFunction() {
    node().leavesFunction = true;
    begin(makeNode());
  }

  /// Returns false unless `expr` is the name of a variable that is followed.
  bool access(AccessKind kind, const Expr& expr) {
    const Variable* variable = variableNamedBy(expr);
    return variable && access(kind, *variable, &expr);
  }
  bool access(AccessKind kind, const Variable& variable, const Expr* expr = nullptr) {
    if (variable.storage != Storage::Automatic || variable.index >= variableNumbers_.size() ||
        variableNumbers_[variable.index] == None)
      return false;
    graph_.accesses.push_back({kind, variableNumbers_[variable.index], expr});
    ++node().accessCount;
    return true;
  }

  void add(const Stmt* statement);
  void addDeclaration(const Variable& variable);
  void addIf(const IfStmt& statement);
  void addLoop(const LoopStmt& loop);
  void addSwitch(const SwitchStmt& statement);
  void addLabel(const Label& label);
  void addAssembly(const AssemblyStmt& statement);
  void add(const Expr& expr);
  void addPlace(const Expr& expr);
  void addChoice(const ConditionalExpr& choice);
  void addCall(const CallExpr& call);
  void addBranch(const Expr& condition, NodeId whenTrue, NodeId whenFalse);
  void watch(const Expr& expr) {
    if (watched_.empty()) return;
    if (const auto found = watched_.find(&expr); found != watched_.end()) found->second = current_;
  }

  FlowGraph& graph_;
  const Function& function_;
  llvm::DenseMap<const Expr*, std::optional<NodeId>>& watched_;
  std::vector<std::pair<NodeId, NodeId>> edges_;
  std::vector<NodeId> labelNodes_;
  std::vector<uint32_t> variableNumbers_;
  NodeId current_ = 0;
  NodeId breakTarget_ = None;
  NodeId continueTarget_ = None;
  NodeId anyLabel_ = None; ///< All computed gotos pass through it, which keeps the edges few.
};

void GraphBuilder::add(const Stmt* statement) {
  if (!statement) return;
  const auto value = [&] { return static_cast<const ValueStmt*>(statement)->value; };
  node().hasCode |=
      !llvm::is_contained({StmtKind::Block, StmtKind::Label, StmtKind::Fallthrough}, statement->kind);
  switch (statement->kind) {
  case StmtKind::Block:
    for (const Stmt* inner = as<Block>(statement)->first; inner; inner = inner->next) add(inner);
    return;
  case StmtKind::Expression: return add(*value());
  case StmtKind::Declaration: return addDeclaration(*as<DeclarationStmt>(statement)->variable);
  case StmtKind::If: return addIf(*as<IfStmt>(statement));
  case StmtKind::While:
  case StmtKind::DoWhile: return addLoop(*static_cast<const LoopStmt*>(statement));
  case StmtKind::Switch: return addSwitch(*as<SwitchStmt>(statement));
  case StmtKind::Label: return addLabel(*static_cast<const LabelStmt*>(statement)->label);
  case StmtKind::Goto: return jumpTo(nodeOf(*static_cast<const LabelStmt*>(statement)->label));
  case StmtKind::ComputedGoto: add(*value()); return jumpTo(madeOnDemand(anyLabel_));
  case StmtKind::Break: return jumpTo(madeOnDemand(breakTarget_));
  case StmtKind::Continue: return jumpTo(madeOnDemand(continueTarget_));
  case StmtKind::Return:
    if (value()) add(*value());
    return leaveFunction();
  case StmtKind::Assembly: return addAssembly(*as<AssemblyStmt>(statement));
  case StmtKind::Fallthrough:
    flowInto(makeNode());
    node().followsFallthrough = true;
    return;
  }
}

void GraphBuilder::addDeclaration(const Variable& variable) {
  const bool holdsValue =
      variable.type->isValue() || (variable.type->isRecord() && variable.type->size() != 0);
  if (variable.storage == Storage::Automatic && !variable.initializer && holdsValue && variable.isUsed &&
      registerOf(variable).empty() && variable.index < variableNumbers_.size()) {
    variableNumbers_[variable.index] = graph_.variables.size();
    graph_.variables.push_back(&variable);
    access(AccessKind::Declare, variable);
  }
  if (variable.initializer) add(*variable.initializer);
}

void GraphBuilder::addIf(const IfStmt& statement) {
  const NodeId then = makeNode();
  const NodeId otherwise = makeNode();
  const NodeId after = statement.otherwise ? makeNode() : otherwise;
  addBranch(*statement.condition, then, otherwise);
  begin(then);
  add(statement.then);
  if (statement.otherwise) {
    link(current_, after);
    begin(otherwise);
    add(statement.otherwise);
  }
  flowInto(after);
}

void GraphBuilder::addLoop(const LoopStmt& loop) {
  const llvm::SaveAndRestore withBreak(breakTarget_, None);
  const llvm::SaveAndRestore withContinue(continueTarget_, None);
  if (loop.kind == StmtKind::DoWhile && isNull(*loop.condition)) {
    add(loop.body);
    for (const NodeId target : {continueTarget_, breakTarget_})
      if (target != None) flowInto(target);
    node().hasCode = true;
    return;
  }
  const NodeId test = makeNode();
  const NodeId body = makeNode();
  breakTarget_ = makeNode();
  link(current_, loop.kind == StmtKind::While ? test : body);
  begin(test);
  if (loop.condition)
    addBranch(*loop.condition, body, breakTarget_);
  else
    link(test, body);
  begin(body);
  add(loop.body);
  if (continueTarget_ != None) flowInto(continueTarget_);
  if (loop.step) add(*loop.step);
  link(current_, test);
  begin(breakTarget_);
}

void GraphBuilder::addSwitch(const SwitchStmt& statement) {
  add(*statement.value);
  const llvm::SaveAndRestore withBreak(breakTarget_, makeNode());
  const NodeId otherwise = statement.defaultLabel ? nodeOf(*statement.defaultLabel) : breakTarget_;
  node().endsInSwitch = true;
  if (const std::optional<llvm::APSInt> value = evaluateInteger(*statement.value)) {
    const SwitchStmt::Case* taken = findCase(statement, statement.caseKey(*value));
    link(current_, taken ? nodeOf(*taken->label) : otherwise);
  } else {
    for (const SwitchStmt::Case& each : statement.cases) link(current_, nodeOf(*each.label));
    const Tag* tag = switchedEnum(statement);
    if (!tag || statement.cases.empty() || !enumeratorsWithoutCase(statement, *tag).empty())
      link(current_, otherwise);
  }
  begin(makeNode());
  add(statement.body);
  flowInto(breakTarget_);
}

void GraphBuilder::addLabel(const Label& label) {
  const NodeId labelled = nodeOf(label);
  if (!label.name) graph_.caseEntries.emplace_back(current_, labelled);
  flowInto(labelled);
  node().label = &label;
}

void GraphBuilder::addAssembly(const AssemblyStmt& statement) {
  for (const AssemblyOperand& input : statement.inputs)
    if (input.isInMemory)
      addPlace(*input.value);
    else
      add(*input.value);
  for (const AssemblyOperand& output : statement.outputs) addPlace(*output.value);
  for (const Label* label : statement.labels) link(current_, nodeOf(*label));
  flowInto(makeNode());
  node().hasCode = true;
}

/// An lvalue that is stored to, or whose address gets out. Doing so to a part counts for the whole.
void GraphBuilder::addPlace(const Expr& expr) {
  if (!access(AccessKind::Write, expr)) add(expr);
}

void GraphBuilder::add(const Expr& expr) {
  watch(expr);
  switch (expr.kind) {
  case ExprKind::Reference: access(AccessKind::Read, expr); return;
  case ExprKind::AddressOf: return addPlace(*operandOf(expr));
  case ExprKind::Member: return addPlace(*as<MemberExpr>(&expr)->record);
  case ExprKind::Cast:
    if (!expr.type->isVoid() || operandOf(expr)->kind != ExprKind::Reference) add(*operandOf(expr));
    return;
  case ExprKind::Assign: add(*rightOf(expr)); return addPlace(*leftOf(expr));
  case ExprKind::Logical: {
    const NodeId right = makeNode();
    const NodeId after = makeNode();
    const bool isAnd = expr.op == TokenKind::AmpAmp;
    addBranch(*leftOf(expr), isAnd ? right : after, isAnd ? after : right);
    begin(right);
    add(*rightOf(expr));
    return flowInto(after);
  }
  case ExprKind::Conditional: return addChoice(*as<ConditionalExpr>(&expr));
  case ExprKind::Call: return addCall(*as<CallExpr>(&expr));
  case ExprKind::Statements:
    add(as<StatementsExpr>(&expr)->block);
    if (const Expr* result = as<StatementsExpr>(&expr)->result) add(*result);
    return;
  default: return forEachOperand(expr, [this](const Expr& operand) { add(operand); });
  }
}

void GraphBuilder::addChoice(const ConditionalExpr& choice) {
  const NodeId whenTrue = makeNode();
  const NodeId whenFalse = makeNode();
  const NodeId after = makeNode();
  addBranch(*choice.condition, whenTrue, whenFalse);
  for (const auto& [start, arm] :
       {std::pair(whenTrue, choice.whenTrue), std::pair(whenFalse, choice.whenFalse)}) {
    begin(start);
    if (arm) add(*arm);
    link(current_, after);
  }
  begin(after);
}

void GraphBuilder::addCall(const CallExpr& call) {
  if (evaluatesOperands(call.builtin())) forEachOperand(call, [this](const Expr& operand) { add(operand); });
  node().callsOwnFunction |= call.directCallee() == &function_;
  if (neverReturns(call)) leaveFunction();
}

/// Ends the current node.
void GraphBuilder::addBranch(const Expr& condition, NodeId whenTrue, NodeId whenFalse) {
  if (condition.kind == ExprKind::Unary && condition.op == TokenKind::Exclaim &&
      operandOf(condition)->kind == ExprKind::Logical)
    return addBranch(*operandOf(condition), whenFalse, whenTrue);
  // Taken apart, `a || !a` would seem able to be false.
  const bool isChain = condition.kind == ExprKind::Logical && leftOf(condition)->kind == ExprKind::Logical;
  const std::optional<bool> truth = isChain ? std::nullopt : knownTruth(condition);
  if (condition.kind == ExprKind::Logical && !truth) {
    const NodeId right = makeNode();
    const bool isAnd = condition.op == TokenKind::AmpAmp;
    addBranch(*leftOf(condition), isAnd ? right : whenTrue, isAnd ? whenFalse : right);
    begin(right);
    return addBranch(*rightOf(condition), whenTrue, whenFalse);
  }
  add(condition);
  node().hasCode = true;
  if (!truth) node().condition = &condition;
  if (truth != false) link(current_, whenTrue);
  if (truth != true) link(current_, whenFalse);
}

} // namespace

FlowGraph::FlowGraph(const Function& function, llvm::DenseMap<const Expr*, std::optional<NodeId>>& watched) {
  const std::vector<std::pair<NodeId, NodeId>> edges = GraphBuilder(*this, function, watched).build();
  successors_.reserve(edges.size());
  for (const auto& [from, to] : edges) {
    const size_t count = nodes[from].successors.size() + 1;
    successors_.push_back(to);
    nodes[from].successors = llvm::ArrayRef(successors_).take_back(count);
  }
  findOrder();
  findPredecessors();
}

/// The reverse of the order in which a depth-first search leaves the nodes.
void FlowGraph::findOrder() {
  order.reserve(nodes.size());
  nodes[Entry].isReached = true;
  for (llvm::SmallVector<std::pair<NodeId, size_t>, 32> path{{Entry, nodes[Entry].successors.size()}};
       !path.empty();) {
    auto& [id, unvisited] = path.back();
    if (unvisited == 0)
      order.push_back(path.pop_back_val().first);
    else if (const NodeId next = nodes[id].successors[--unvisited];
             !std::exchange(nodes[next].isReached, true))
      path.emplace_back(next, nodes[next].successors.size());
  }
  std::ranges::reverse(order);
  for (const auto [rank, id] : llvm::enumerate(order)) nodes[id].rank = rank;
}

void FlowGraph::findPredecessors() {
  std::vector<uint32_t> counts(nodes.size());
  for (const NodeId id : order)
    for (const NodeId next : nodes[id].successors) ++counts[next];
  predecessors_.resize(successors_.size());
  llvm::MutableArrayRef<NodeId> room = predecessors_;
  for (const NodeId id : order) {
    nodes[id].predecessors = room.take_front(counts[id]);
    room = room.drop_front(counts[id]);
  }
  for (const NodeId id : order)
    for (const NodeId next : nodes[id].successors) nodes[next].predecessors[--counts[next]] = id;
}

} // namespace trefoil::c
