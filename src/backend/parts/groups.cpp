#include "backend/parts/groups.h"

#include "backend/references.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace trefoil::parts {
namespace {

using llvm::Attribute;
using llvm::dyn_cast;
using llvm::Function;
using llvm::GlobalValue;

/// Beyond these, saving one call is not worth the time that one core would work alone.
constexpr uint32_t MaxFollowerWeight = 1500;
constexpr uint32_t MaxGroupWeight = 12000;
constexpr uint64_t MaxCopiedBytes = 2048;

/// Roughly as LLVM's inliner will count it, once the function is simplified.
uint32_t costOf(const llvm::Instruction& instruction) {
  constexpr uint32_t CallCost = 5;
  if (const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&instruction))
    return intrinsic->isAssumeLikeIntrinsic() || intrinsic->getIntrinsicID() == llvm::Intrinsic::expect ? 0
                                                                                                        : 1;
  if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) return CallCost + call->arg_size();
  if (const auto* address = dyn_cast<llvm::GetElementPtrInst>(&instruction))
    return address->hasAllConstantIndices() ? 0 : 1;
  if (const auto* branch = dyn_cast<llvm::BranchInst>(&instruction)) return branch->isConditional() ? 1 : 0;
  return llvm::isa<llvm::PHINode, llvm::CastInst, llvm::AllocaInst, llvm::ReturnInst, llvm::UnreachableInst>(
             instruction)
             ? 0
             : 1;
}

class Grouping {
public:
  explicit Grouping(const llvm::Module& module) : module_(module) {}

  std::vector<Group> run() {
    nodes_.emplace_back();
    for (const GlobalValue& global : module_.global_values())
      if (!global.isDeclaration()) addNode(global);
    classes_.grow(nodes_.size());
    bind();
    attachFollowers();
    classes_.compress();
    std::vector<Group> groups = collect();
    for (const Node& node : llvm::drop_begin(nodes_)) findUsers(node, groups);
    for (Group& group : groups) {
      llvm::sort(group.needs);
      group.needs.erase(llvm::unique(group.needs), group.needs.end());
    }
    return groups;
  }

private:
  struct Node {
    const GlobalValue* global = nullptr;
    uint32_t weight = 0; ///< With its followers, as is the cost.
    uint32_t cost = 0;
    uint32_t caller = 0; ///< If it may follow one.
    uint32_t undecidedCallees = 0;
    bool isBound = false;
    bool follows = false;
  };

  void addNode(const GlobalValue& global) {
    indices_[&global] = nodes_.size();
    Node& node = nodes_.emplace_back(Node{&global});
    const auto* function = dyn_cast<Function>(&global);
    if (!function) return;
    for (const llvm::Instruction& instruction : llvm::instructions(*function)) {
      ++node.weight;
      node.cost += costOf(instruction);
    }
  }

  void bind(uint32_t one, uint32_t other) {
    classes_.join(one, other);
    nodes_[one].isBound = nodes_[other].isBound = true;
  }

  void bind() {
    forEachInseparablePair(module_, [&](const GlobalValue& one, const GlobalValue& other) {
      bind(indices_.at(&one), indices_.at(&other));
    });
    for (const auto [index, node] : llvm::drop_begin(llvm::enumerate(nodes_))) {
      const GlobalValue& global = *node.global;
      if (!global.hasAvailableExternallyLinkage() && (global.hasAppendingLinkage() || global.hasComdat() ||
                                                      (global.hasSection() && !llvm::isa<Function>(global))))
        bind(0, index);
    }
  }

  /// From the leaves up, so that each knows its whole weight.
  void attachFollowers() {
    for (Node& node : llvm::drop_begin(nodes_)) {
      const auto* function = dyn_cast<Function>(node.global);
      if (!function || node.isBound || !function->hasLocalLinkage() || !function->hasOneUse() ||
          !callThrough(*function->use_begin()) || function->hasFnAttribute(Attribute::NoInline))
        continue;
      node.caller = indices_.at(llvm::cast<llvm::CallBase>(function->user_back())->getFunction());
      ++nodes_[node.caller].undecidedCallees;
    }
    std::vector<uint32_t> ready;
    for (const auto [index, node] : llvm::enumerate(nodes_))
      if (node.caller != 0 && node.undecidedCallees == 0) ready.push_back(index);
    for (size_t next = 0; next < ready.size(); ++next) {
      Node& node = nodes_[ready[next]];
      Node& caller = nodes_[node.caller];
      node.follows = node.weight <= MaxFollowerWeight && caller.weight + node.weight <= MaxGroupWeight;
      if (node.follows) {
        caller.weight += node.weight;
        caller.cost += node.cost;
        classes_.join(ready[next], node.caller);
      }
      if (--caller.undecidedCallees == 0 && caller.caller != 0) ready.push_back(node.caller);
    }
  }

  std::optional<uint32_t> copyCostOf(const Node& node) const {
    if (node.global->hasAvailableExternallyLinkage()) return 0;
    if (node.isBound || node.global->isInterposable()) return std::nullopt;
    if (const auto* variable = dyn_cast<llvm::GlobalVariable>(node.global)) {
      const bool isWorthIt =
          variable->isConstant() && variable->hasDefinitiveInitializer() &&
          module_.getDataLayout().getTypeAllocSize(variable->getValueType()) <= MaxCopiedBytes;
      return isWorthIt ? std::optional(0) : std::nullopt;
    }
    const auto& function = llvm::cast<Function>(*node.global);
    if (function.hasFnAttribute(Attribute::AlwaysInline)) return 0;
    if (function.hasFnAttribute(Attribute::NoInline) || function.hasFnAttribute(Attribute::Cold) ||
        function.doesNotReturn() || function.isVarArg())
      return std::nullopt;
    const uint32_t cost = function.hasFnAttribute(Attribute::InlineHint) ? node.cost / 2 : node.cost;
    return cost <= MaxCopyCost ? std::optional(cost) : std::nullopt;
  }

  /// In the order of their heads, so that the callees that a function gains or loses do not move it.
  std::vector<Group> collect() {
    std::vector<Group> groups;
    groupOfClass_.assign(classes_.getNumClasses(), UINT32_MAX);
    for (const auto [index, node] : llvm::enumerate(nodes_)) {
      if (node.follows) continue;
      uint32_t& group = groupOfClass_[classes_[index]];
      if (group == UINT32_MAX) {
        group = groups.size();
        groups.push_back({.head = node.global, .isOnlyCalled = true});
        if (node.global) groups.back().copyCost = copyCostOf(node);
      } else {
        groups[group].bound.push_back(node.global);
      }
      groups[group].weight += node.weight;
    }
    for (const Node& node : nodes_)
      if (node.follows) groups[groupOf(*node.global)].followers.push_back(node.global);
    return groups;
  }

  uint32_t groupOf(const GlobalValue& global) const { return groupOfClass_[classes_[indices_.at(&global)]]; }

  void findUsers(const Node& node, std::vector<Group>& groups) const {
    const uint32_t used = groupOf(*node.global);
    forEachUser(*node.global, [&](const GlobalValue& user, const llvm::Use& use) {
      groups[used].isOnlyCalled &= callThrough(use) != nullptr;
      if (const uint32_t group = groupOf(user); group != used) groups[group].needs.push_back(used);
    });
  }

  const llvm::Module& module_;
  std::vector<Node> nodes_;
  llvm::DenseMap<const GlobalValue*, uint32_t> indices_;
  llvm::IntEqClasses classes_;
  std::vector<uint32_t> groupOfClass_;
};

} // namespace

std::vector<Group> findGroups(const llvm::Module& module) { return Grouping(module).run(); }

} // namespace trefoil::parts
