#pragma once

#include "c/tree/stmt.h"

#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace trefoil::c {

/// The paths through a function. A branch that constants rule out has no edge, and nor has the way past the
/// cases of a switch that has one for every enumerator.
struct FlowGraph {
  using NodeId = uint32_t;
  static constexpr NodeId Entry = 0;

  /// What happens to a local variable that starts without a value.
  struct Access {
    enum class Kind : uint8_t { Declare, Read, Write };
    Kind kind;
    uint32_t variable;      ///< An index in `variables`.
    const Expr* expression; ///< For a read.
  };

  /// Code that runs straight through.
  struct Node {
    llvm::ArrayRef<NodeId> successors;          ///< After a condition, the one for true comes first.
    llvm::MutableArrayRef<NodeId> predecessors; ///< Only those that are reached.
    uint32_t rank = 0;                          ///< Its place in `order`.
    uint32_t firstAccess = 0;
    uint32_t accessCount = 0;
    const Expr* condition = nullptr; ///< What chooses between two successors.
    const Label* label = nullptr;    ///< That begins it.
    bool isReached = false;
    bool hasCode = false;
    bool endsInSwitch = false;
    bool followsFallthrough = false; ///< The attribute, that is.
    bool callsOwnFunction = false;
    bool leavesFunction = false;
  };

  /// `watched` gets the node of each of its expressions that can be evaluated.
  FlowGraph(const Function& function, llvm::DenseMap<const Expr*, std::optional<NodeId>>& watched);

  FlowGraph(const FlowGraph&) = delete;
  FlowGraph& operator=(const FlowGraph&) = delete;

  llvm::ArrayRef<Access> accessesOf(const Node& node) const {
    return llvm::ArrayRef(accesses).slice(node.firstAccess, node.accessCount);
  }

  std::vector<Node> nodes;
  std::vector<NodeId> order; ///< The nodes that are reached, each before its successors except round a loop.
  std::vector<Access> accesses;
  std::vector<const Variable*> variables;
  /// The node just before each `case` or `default`, and that of the label.
  std::vector<std::pair<NodeId, NodeId>> caseEntries;
  NodeId end = Entry; ///< At the closing brace.

private:
  void findOrder();
  void findPredecessors();

  std::vector<NodeId> successors_;
  std::vector<NodeId> predecessors_;
};

} // namespace trefoil::c
