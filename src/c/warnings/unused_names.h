#pragma once

#include "c/warnings/context.h"

#include <llvm/ADT/DenseSet.h>

namespace trefoil::c {

/// Gathers what one function declares and uses, and reports what it has no use for.
class UnusedLocals {
public:
  explicit UnusedLocals(WarningContext& context);

  void noteVariable(const Variable& variable) {
    if (isWanted_) variables_.push_back(&variable);
  }
  /// An assignment or an update whose value is discarded.
  void noteStore(const Expr& store) {
    if (isWanted_) countStore(store);
  }
  void noteLabel(const LabelStmt& statement) {
    if (isWanted_ && statement.label->name && !statement.mayBeUnused) labels_.push_back(statement.label);
  }
  void noteJump(const Label& target) {
    if (isWanted_) targets_.insert(&target);
  }
  void finish(const Function& function);

private:
  void countStore(const Expr& store);
  void judge(const Variable& variable, bool isParameter);

  WarningContext& context_;
  bool isWanted_;
  llvm::SmallVector<const Variable*, 16> variables_;
  llvm::SmallVector<const Label*, 4> labels_;
  llvm::SmallDenseSet<const Label*, 4> targets_;
  llvm::SmallDenseMap<const Variable*, uint32_t, 8> storeCounts_;
};

/// Static functions and variables.
void reportUnusedSymbols(WarningContext& context, const TranslationUnit& unit);

} // namespace trefoil::c
