// Finds reads of local variables that have no value.
//
// A forward pass over the flow graph finds, for 64 variables at a time, whether some path to each node has
// set them and whether some path has not. A read that no path has prepared for is reported. If only some
// have, the program may know that the others are never taken, so the read is reported only if there is a
// branch which is always reached with the variable unset, and from which one way leads to the read without
// fail.
//
// The number of variables and the steps spent on branches are capped, which keeps the time linear.

#include "c/warnings/uninitialized.h"

#include <llvm/ADT/BitVector.h>

#include <array>

namespace trefoil::c {
namespace {

using NodeId = FlowGraph::NodeId;
using Access = FlowGraph::Access;

constexpr size_t BatchSize = 64;
constexpr size_t MaxVariables = 16 * BatchSize;
constexpr size_t SearchStepsPerNode = 64;

/// A bit for each variable of a batch.
struct State {
  uint64_t maybeSet = 0;
  uint64_t maybeUnset = 0;

  bool operator==(const State&) const = default;
};

class Analysis {
public:
  Analysis(WarningContext& context, const FlowGraph& graph)
      : context_(context), graph_(graph), searchSteps_(SearchStepsPerNode * graph.nodes.size()) {}

  void runBatch(size_t first) {
    first_ = first;
    propagate();
    std::array<const Expr*, BatchSize> certain{};
    std::array<llvm::SmallVector<std::pair<NodeId, const Expr*>, 0>, BatchSize> doubtful;
    for (const NodeId id : graph_.order) {
      State state = entries_[id];
      for (const Access& access : graph_.accessesOf(graph_.nodes[id])) {
        if (const uint64_t bit = bitOf(access);
            access.kind == Access::Kind::Read && (state.maybeUnset & bit)) {
          const size_t index = access.variable - first;
          if (state.maybeSet & bit)
            doubtful[index].emplace_back(id, access.expression);
          else if (!certain[index])
            certain[index] = access.expression;
        }
        apply(access, state);
      }
    }
    for (size_t index = 0; index < BatchSize; ++index) {
      if (certain[index]) reportCertain(*certain[index]);
      for (const auto& [id, read] : doubtful[index])
        if (certain[index] || reportBranches(id, *read, uint64_t{1} << index)) break;
    }
  }

private:
  uint64_t bitOf(const Access& access) const {
    return access.variable - first_ < BatchSize ? uint64_t{1} << (access.variable - first_) : 0;
  }

  void apply(const Access& access, State& state) const {
    const uint64_t bit = bitOf(access);
    if (access.kind == Access::Kind::Write) state = {state.maybeSet | bit, state.maybeUnset & ~bit};
    if (access.kind == Access::Kind::Declare) state = {state.maybeSet & ~bit, state.maybeUnset | bit};
  }

  /// A state only gains bits, so a node is visited a bounded number of times, and mostly once or twice.
  void propagate() {
    entries_.assign(graph_.nodes.size(), {});
    exits_ = entries_;
    entries_[FlowGraph::Entry].maybeUnset = UINT64_MAX;
    llvm::BitVector pending(graph_.order.size(), true);
    for (int rank = 0; rank >= 0;) {
      const NodeId id = graph_.order[rank];
      pending.reset(rank);
      State& state = exits_[id] = entries_[id];
      for (const Access& access : graph_.accessesOf(graph_.nodes[id])) apply(access, state);
      for (const NodeId next : graph_.nodes[id].successors) {
        const State merged{entries_[next].maybeSet | state.maybeSet,
                           entries_[next].maybeUnset | state.maybeUnset};
        if (std::exchange(entries_[next], merged) != merged) pending.set(graph_.nodes[next].rank);
      }
      rank = pending.find_next(rank);
      if (rank < 0) rank = pending.find_first();
    }
  }

  void reportCertain(const Expr& read) {
    const Symbol& variable = *symbolOf(read);
    context_.report(rangeOfName(variable.name, read.location), msg::Uninitialized, variable.name)
        .note(variable.nameRange(), msg::DeclaredHere, variable.name);
  }

  /// Works back from the read through the nodes that must lead to it with the variable unset.
  bool reportBranches(NodeId reader, const Expr& read, uint64_t bit) {
    llvm::SmallDenseMap<NodeId, size_t, 16> fatalSuccessors{{reader, graph_.nodes[reader].successors.size()}};
    llvm::SmallVector<std::pair<NodeId, NodeId>> edges;
    for (llvm::SmallVector<NodeId> pending{reader}; !pending.empty();) {
      const NodeId id = pending.pop_back_val();
      for (const NodeId before : graph_.nodes[id].predecessors) {
        if (searchSteps_ == 0) return false;
        --searchSteps_;
        const State state = exits_[before];
        const bool isDeclaredAgain = (state.maybeSet & bit) && !(exits_[id].maybeSet & bit);
        if (!(state.maybeUnset & bit) || isDeclaredAgain) continue;
        if (!(state.maybeSet & bit)) edges.emplace_back(before, id);
        if (++fatalSuccessors[before] == graph_.nodes[before].successors.size()) pending.push_back(before);
      }
    }
    bool isReported = false;
    for (const auto& [from, to] : edges)
      if (fatalSuccessors[from] < graph_.nodes[from].successors.size())
        isReported |= reportEdge(graph_.nodes[from], to, read);
    return isReported;
  }

  bool reportEdge(const FlowGraph::Node& from, NodeId to, const Expr& read) {
    const Label* label = graph_.nodes[to].label;
    const Name* name = symbolOf(read)->name;
    const auto report = [&](Mark mark, llvm::StringRef when) {
      context_.report(mark, msg::SometimesUninitialized, name, when)
          .note(rangeOfName(name, read.location), msg::ReadHere, name);
      return true;
    };
    if (from.condition)
      return report(from.condition->range, to == from.successors[0] ? "this is true" : "this is false");
    // A switch without a default may well have a case for every value that it meets.
    return from.endsInSwitch && label && report(label->location, "this case is taken");
  }

  WarningContext& context_;
  const FlowGraph& graph_;
  size_t searchSteps_;
  size_t first_ = 0;
  std::vector<State> entries_;
  std::vector<State> exits_;
};

} // namespace

void reportUninitializedReads(WarningContext& context, const FlowGraph& graph) {
  Analysis analysis(context, graph);
  for (size_t first = 0; first < std::min(graph.variables.size(), MaxVariables); first += BatchSize)
    analysis.runBatch(first);
}

} // namespace trefoil::c
