#pragma once

#include "c/lower/places.h"

namespace trefoil::c {

/// Atomic operations on one object, which need not have an atomic type.
///
/// They take and give the object's *contents*: a pointer, an integer with all its bytes, or, for a
/// size that no instruction has and that is left to libatomic, the address of a private copy.
class AtomicAccess {
public:
  using Ordering = llvm::AtomicOrdering;

  AtomicAccess(FunctionLowering& state, const Place& object);

  llvm::Type* contentsType() const { return contentsType_; }
  llvm::Value* contentsOf(llvm::Value* scalar);
  /// `address` holds a plain value, which lacks any padding that an atomic type adds.
  llvm::Value* contentsAt(ir::Address address);
  llvm::Value* scalarOf(llvm::Value* contents);
  void copyOut(llvm::Value* contents, ir::Address address);

  llvm::Value* load(Ordering ordering);
  void store(llvm::Value* contents, Ordering ordering);
  /// Gives what the object held, in the type of `operand`: contents for Xchg, and otherwise a number.
  llvm::Value* update(llvm::AtomicRMWInst::BinOp operation, llvm::Value* operand, Ordering ordering);

  struct Outcome {
    llvm::Value* succeeded;
    llvm::Value* found;
  };
  /// `expected` is used up.
  Outcome compareExchange(llvm::Value* expected, llvm::Value* desired, Ordering onSuccess, Ordering onFailure,
                          bool isWeak = false);

private:
  bool isWord() const;
  bool needsLibrary() const;
  Place makeBuffer();
  Place bufferHolding(llvm::Value* contents);
  llvm::Value* contentsOfBuffer(ir::Address buffer);
  llvm::Value* callLibrary(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> buffers,
                           llvm::ArrayRef<Ordering> orderings);

  FunctionLowering& state_;
  ir::FunctionBuilder& builder_;
  QualType objectType_;
  QualType valueType_;
  ir::Address address_;
  llvm::Type* contentsType_;
};

} // namespace trefoil::c
