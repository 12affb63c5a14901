#pragma once

#include <llvm/IR/IRBuilder.h>

namespace trefoil::ir {

/// A pointer, and the alignment that it is known to have.
struct Address {
  llvm::Value* pointer = nullptr;
  llvm::Align alignment;
};

/// A place to jump to. It becomes a basic block only if something does jump to it.
struct JumpTarget {
  llvm::StringRef name;
  llvm::BasicBlock* block = nullptr;
};

/// An IRBuilder that writes one function from top to bottom, and knows when code is unreachable.
class FunctionBuilder : public llvm::IRBuilder<> {
public:
  explicit FunctionBuilder(llvm::Function& function);

  llvm::Function& function() const { return function_; }
  bool isReachable() const { return BB && BB != deadBlock_; }

  llvm::BasicBlock* blockOf(JumpTarget& target);
  /// Does nothing in unreachable code.
  void jump(JumpTarget& target);
  void branch(llvm::Value* condition, JumpTarget& whenTrue, JumpTarget& whenFalse);
  /// Falls through to a target to which all jumps have been made. Returns whether it is reachable.
  bool place(JumpTarget& target);
  /// Falls through to a target that later code may jump back to.
  void placeOpen(JumpTarget& target);

  /// To be called after any other terminator.
  void endBlock() { ClearInsertionPoint(); }
  /// Gives the rest of an expression somewhere to go if control has already left it.
  void continueInDeadCode();
  /// Says that control never gets here, in the middle of an expression.
  void cutOff() {
    CreateUnreachable();
    endBlock();
    continueInDeadCode();
  }

  /// Stack space for the whole run of the function.
  llvm::AllocaInst* makeSlot(llvm::Type* type, llvm::Align alignment, const llvm::Twine& name = "");
  Address makeTemporary(uint64_t size, llvm::Align alignment, const llvm::Twine& name = "");
  /// `offset` bytes into the object at `address`.
  Address offsetInside(Address address, uint64_t offset, const llvm::Twine& name = "");

  /// To be called last.
  void finish();

private:
  void closeDeadBlock();

  llvm::Function& function_;
  llvm::AllocaInst* lastSlot_ = nullptr;
  llvm::BasicBlock* deadBlock_ = nullptr;
  llvm::SmallVector<llvm::BasicBlock*, 4> deadBlocks_;
};

/// Joins the values that several paths give into one.
class Join {
public:
  Join(FunctionBuilder& builder, llvm::StringRef name) : builder_(builder), end_{name} {}

  /// Ends the current path with this value, which is null if there is none to give.
  void add(llvm::Value* value);
  /// Goes on after the paths. `type` is null if they give no value.
  llvm::Value* finish(llvm::Type* type);

private:
  FunctionBuilder& builder_;
  JumpTarget end_;
  llvm::SmallVector<std::pair<llvm::Value*, llvm::BasicBlock*>, 2> incoming_;
};

} // namespace trefoil::ir
