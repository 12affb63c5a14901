#pragma once

#include <llvm/IR/Dominators.h>

namespace trefoil::ir {

/// Finds the blocks where a variable can get another value, in time that depends on their number and not on
/// the size of the function. After Cytron et al., "Efficiently Computing Static Single Assignment Form and
/// the Control Dependence Graph" (1991).
class Dominance {
public:
  explicit Dominance(llvm::Function& function);

  /// Turns to the variable that these blocks write.
  void consider(llvm::ArrayRef<llvm::BasicBlock*> writers);
  /// Whether different values of it may meet where the block begins.
  bool mayMerge(const llvm::BasicBlock& block) const { return mergedIn_[block.getNumber()] == round_; }
  /// Otherwise the block begins with the value that this one ends with. Null if there is no value yet.
  llvm::BasicBlock* lastChangeBefore(const llvm::BasicBlock& block) const;

private:
  /// From a place on in the tree's depth-first order, the nearest dominator that writes or merges.
  struct Stretch {
    unsigned start;
    const llvm::DomTreeNode* change;
  };

  void findStretches(std::vector<const llvm::DomTreeNode*> changes);

  llvm::DominatorTree tree_;
  std::vector<llvm::SmallVector<const llvm::DomTreeNode*, 2>> frontiers_;
  std::vector<uint32_t> mergedIn_; ///< For each block, the last round in which it merged.
  uint32_t round_ = 0;
  std::vector<Stretch> stretches_;
};

} // namespace trefoil::ir
