#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// Checks the labels, jumps and switches of one function, and records which declarations a jump bypasses.
class Jumps {
public:
  Jumps(Checker& checker, Function& function) : checker_(checker), function_(function) {}

  struct BlockState {
    Variable* innermostLocal;
    uint32_t labelsAtStart;
    size_t localLabels;
  };
  BlockState enterBlock();
  void leaveBlock(const BlockState& outer);
  /// Brings a variable into scope. One without a name only bars jumps into the rest of the block.
  void addLocal(Variable& variable);

  /// `__label__ name;`
  void declareLocalLabel(const Token& name);
  Label* defineLabel(const Token& name);
  Label* addGoto(const Token& name);
  void addComputedGoto(Location location);
  Label* takeAddress(const Token& name);
  /// Grows with each label that can be reached from outside the statement around it.
  uint32_t entryCount() const { return namedLabels_ + (switches_.empty() ? 0 : switches_.back().labelCount); }

  void beginSwitch(SwitchStmt& statement);
  /// `low` is null for `default`, and `high` is null unless this is a range.
  Label* addCase(const Token& keyword, Expr* low, Expr* high);
  void endSwitch();

  void finish();

  unsigned loopDepth = 0;
  bool isInSwitch() const { return !switches_.empty(); }

private:
  struct Jump {
    Mark mark;
    JumpPoint point;
    Variable* innermostLocal;
    const Label* target; ///< Null for a computed goto.
  };
  struct OpenSwitch {
    SwitchStmt* statement;
    JumpPoint point;
    uint32_t labelCount = 0;
    llvm::SmallVector<SwitchStmt::Case, 8> cases;
  };

  Label* makeLabel(Name* name, Location location);
  Label* findLabel(const Token& name);
  void placeLabel(Label& label, Location location);
  Variable* firstUnpassed(Variable* variable);
  void checkEntry(JumpPoint from, const Label& to, Mark mark);
  void checkComputedGoto(const Jump& jump);
  void reportDuplicate(const Label& first, const Label& second, llvm::StringRef what);

  Checker& checker_;
  Function& function_;
  JumpPoint nextPoint_ = 0;
  Variable* innermostLocal_ = nullptr;
  uint32_t namedLabels_ = 0;
  uint32_t labelsAtBlockStart_ = 0;
  llvm::SmallDenseMap<const Name*, Label*, 8> labelsByName_;
  llvm::SmallVector<Label*, 8> labels_; ///< The named ones.
  llvm::SmallVector<std::pair<const Name*, Label*>, 0> shadowedLabels_;
  llvm::SmallVector<Jump, 8> jumps_;
  llvm::SmallVector<const Label*, 0> addressTaken_;
  /// For a variable that a jump has already passed, one further out. It keeps many jumps past many
  /// declarations linear.
  llvm::DenseMap<const Variable*, Variable*> passed_;
  llvm::SmallVector<OpenSwitch, 1> switches_;
};

} // namespace trefoil::c
