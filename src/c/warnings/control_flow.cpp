// The warnings that depend on the paths through a function. Its flow graph is made only if one of them may
// apply.

#include "c/tree/flow.h"
#include "c/warnings/checks.h"
#include "c/warnings/uninitialized.h"

namespace trefoil::c {
namespace {

using NodeId = FlowGraph::NodeId;

bool mustNotReachEnd(const Function& function) {
  if (function.attributes.has(Attribute::Naked) || isPromptAction(function)) return false;
  const QualType result = function.type->element;
  return function.attributes.has(Attribute::NoReturn) ||
         (!result->isVoid() && !result->isError() && function.name->text() != "main");
}

/// A quick answer, which is sure only if it is no.
bool mayReachEnd(const Block& body) {
  const Stmt* last = body.first;
  while (last && last->next) last = last->next;
  return !last || (last->kind != StmtKind::Return && canComplete(body));
}

/// Whether control can come to the end of `last` from code, as opposed to from a label or the attribute.
bool comesFromCode(const FlowGraph& graph, NodeId last) {
  if (!graph.nodes[last].isReached) return false;
  for (llvm::SmallVector<NodeId> pending{last}; !pending.empty();) {
    const FlowGraph::Node& node = graph.nodes[pending.pop_back_val()];
    if (node.hasCode) return true;
    if (!node.label && !node.followsFallthrough) llvm::append_range(pending, node.predecessors);
  }
  return false;
}

bool alwaysRecurses(const FlowGraph& graph) {
  bool recurses = false;
  std::vector<bool> isSeen(graph.nodes.size());
  for (llvm::SmallVector<NodeId> pending{FlowGraph::Entry}; !pending.empty();) {
    const FlowGraph::Node& node = graph.nodes[pending.pop_back_val()];
    recurses |= node.callsOwnFunction;
    if (node.callsOwnFunction) continue;
    if (node.leavesFunction) return false;
    for (const NodeId next : node.successors)
      if (!isSeen[next]) {
        isSeen[next] = true;
        pending.push_back(next);
      }
  }
  // One that never leaves at all is meant to run for ever.
  return recurses &&
         llvm::any_of(graph.nodes, [](const auto& node) { return node.isReached && node.leavesFunction; });
}

} // namespace

void inspectControlFlow(WarningContext& context, const Function& function, FunctionTraits traits) {
  const bool checksEnd = mustNotReachEnd(function) && mayReachEnd(*function.body);
  const bool checksReads = traits.hasUnsetVariable &&
                           (context.wants(msg::Uninitialized) || context.wants(msg::SometimesUninitialized));
  const bool checksRecursion = traits.callsItself && context.wants(msg::InfiniteRecursion);
  const bool checksCases = traits.hasSwitch && context.wants(msg::FallsThrough);
  if (!checksEnd && !checksReads && !checksRecursion && !checksCases && context.postponed.empty()) return;

  llvm::DenseMap<const Expr*, std::optional<NodeId>> watched;
  for (const auto& postponed : context.postponed) watched[postponed.expr];
  const FlowGraph graph(function, watched);
  for (const auto& [expr, report] : std::exchange(context.postponed, {}))
    if (const std::optional<NodeId> id = watched[expr]; id && graph.nodes[*id].isReached) report();

  if (checksRecursion && alwaysRecurses(graph))
    context.report(function.body->location, msg::InfiniteRecursion, function.name);
  if (checksReads) reportUninitializedReads(context, graph);
  if (checksCases)
    for (const auto& [before, labelled] : graph.caseEntries)
      if (comesFromCode(graph, before))
        context.report(graph.nodes[labelled].label->location, msg::FallsThrough);
  if (checksEnd && graph.nodes[graph.end].isReached)
    context.report(function.body->end,
                   function.attributes.has(Attribute::NoReturn) ? msg::NoReturnReturns : msg::MissingReturn,
                   function.name);
}

} // namespace trefoil::c
