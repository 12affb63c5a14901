#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace trefoil::parts {

/// A compile unit lists its variables and enumerations. Each piece of a module that shares the unit would
/// describe them all, and change with any of them, so this keeps the lists, and lends each piece its own.
class DebugLists {
public:
  /// Empties the lists.
  explicit DebugLists(const llvm::Module& whole);

  /// The common piece gets all that no variable holds. A static variable is described in each piece that uses
  /// it, so that a debugger finds the right one of its name.
  void lendTo(const llvm::Module& piece, bool isCommon) const;

private:
  struct Unit {
    llvm::DICompileUnit* node;
    llvm::DICompositeTypeArray enumerations;
    llvm::SmallVector<llvm::Metadata*, 0> unheld;
  };

  std::vector<Unit> units_;
  llvm::DenseMap<const llvm::Metadata*, const llvm::DICompileUnit*> owners_;
};

/// Runs `optimize`, and then forgets the variables of other pieces that this one no longer uses: they would
/// seem to have been optimised out.
void forgetUnusedVariablesAfter(llvm::Module& piece, llvm::function_ref<void()> optimize);

} // namespace trefoil::parts
