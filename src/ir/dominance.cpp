#include "ir/dominance.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Function.h>

namespace trefoil::ir {

using Node = const llvm::DomTreeNode*;

Dominance::Dominance(llvm::Function& function)
    : tree_(function), frontiers_(function.getMaxBlockNumber()), mergedIn_(function.getMaxBlockNumber()) {
  tree_.updateDFSNumbers();
  for (const llvm::BasicBlock& block : function) {
    const Node join = tree_.getNode(&block);
    if (!join) continue;
    for (const llvm::BasicBlock* predecessor : llvm::predecessors(&block))
      for (Node above = tree_.getNode(predecessor); above && above != join->getIDom();
           above = above->getIDom()) {
        auto& frontier = frontiers_[above->getBlock()->getNumber()];
        if (!frontier.empty() && frontier.back() == join) break;
        frontier.push_back(join);
      }
  }
}

void Dominance::consider(llvm::ArrayRef<llvm::BasicBlock*> writers) {
  ++round_;
  std::vector<Node> changes;
  for (const llvm::BasicBlock* writer : writers)
    if (const Node node = tree_.getNode(writer)) changes.push_back(node);
  for (size_t next = 0; next < changes.size(); ++next)
    for (const Node join : frontiers_[changes[next]->getBlock()->getNumber()])
      if (std::exchange(mergedIn_[join->getBlock()->getNumber()], round_) != round_) changes.push_back(join);
  findStretches(std::move(changes));
}

void Dominance::findStretches(std::vector<Node> changes) {
  std::ranges::sort(changes, {}, &llvm::DomTreeNode::getDFSNumIn);
  stretches_ = {{0, nullptr}};
  llvm::SmallVector<Node> open{nullptr};
  const auto closeBefore = [&](unsigned place) {
    while (open.back() && open.back()->getDFSNumOut() < place) {
      const unsigned end = open.pop_back_val()->getDFSNumOut();
      stretches_.push_back({end, open.back()});
    }
  };
  for (const Node change : changes) {
    closeBefore(change->getDFSNumIn());
    open.push_back(change);
    stretches_.push_back({change->getDFSNumIn(), change});
  }
  closeBefore(UINT_MAX);
}

llvm::BasicBlock* Dominance::lastChangeBefore(const llvm::BasicBlock& block) const {
  const Node node = tree_.getNode(&block);
  if (!node || !node->getIDom()) return nullptr;
  const Node change =
      std::ranges::upper_bound(stretches_, node->getIDom()->getDFSNumIn(), {}, &Stretch::start)[-1].change;
  return change ? change->getBlock() : nullptr;
}

} // namespace trefoil::ir
