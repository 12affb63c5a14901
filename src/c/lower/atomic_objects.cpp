#include "c/lower/atomic_objects.h"

#include "c/lower/arithmetic.h"
#include "c/lower/atomic_access.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace trefoil::c {
namespace {

constexpr auto Ordering = llvm::AtomicOrdering::SequentiallyConsistent;

/// Whether atomic instructions take its values as they are.
bool isPlainWord(QualType type) { return type->isIntegerOrPointer() && !type->isBool(); }

std::optional<llvm::AtomicRMWInst::BinOp> instructionFor(const UpdateExpr& update) {
  if (!isPlainWord(update.type) || !isPlainWord(update.computationType)) return std::nullopt;
  switch (update.op) {
  case TokenKind::Plus: return llvm::AtomicRMWInst::Add;
  case TokenKind::Minus: return llvm::AtomicRMWInst::Sub;
  case TokenKind::Amp: return llvm::AtomicRMWInst::And;
  case TokenKind::Pipe: return llvm::AtomicRMWInst::Or;
  case TokenKind::Caret: return llvm::AtomicRMWInst::Xor;
  default: return std::nullopt;
  }
}

} // namespace

Place prepareAtomic(FunctionLowering& state, const Place& place) {
  const QualType value = place.type->element;
  if (value->size() != place.type->size() || value->isRecord() || laneOf(value)->is(TypeKind::LongDouble))
    state.builder.CreateMemSet(place.address.pointer, state.builder.getInt8(0), place.type->size(),
                               place.address.alignment);
  return {.type = value, .address = place.address, .path = {.mayAliasAnything = true}};
}

llvm::Value* loadAtomic(FunctionLowering& state, const Place& place) {
  AtomicAccess access(state, place);
  return access.scalarOf(access.load(Ordering));
}

void storeAtomic(FunctionLowering& state, const Place& place, llvm::Value* value) {
  AtomicAccess access(state, place);
  access.store(access.contentsOf(value), Ordering);
}

void copyAtomically(FunctionLowering& state, const Place& to, const Place& from) {
  AtomicAccess access(state, from.type->isAtomic() ? from : to);
  if (from.type->isAtomic()) return access.copyOut(access.load(Ordering), to.address);
  access.store(access.contentsAt(from.address), Ordering);
}

std::pair<llvm::Value*, llvm::Value*> updateAtomic(FunctionLowering& state, const Place& place,
                                                   const UpdateExpr& update, llvm::Value* operand,
                                                   llvm::function_ref<llvm::Value*(llvm::Value*)> compute) {
  ir::FunctionBuilder& builder = state.builder;
  AtomicAccess access(state, place);
  if (const std::optional<llvm::AtomicRMWInst::BinOp> op = instructionFor(update)) {
    const bool isPointer = update.type->isPointer();
    llvm::Value* change = isPointer ? builder.CreateMul(operand, emitSize(state, update.type->element))
                                    : convertScalar(state, operand, update.computationType, update.type);
    llvm::Value* old = access.update(*op, change, Ordering);
    // The arithmetic of atomic integers wraps, so it is not left to `compute`.
    llvm::Value* result = llvm::buildAtomicRMWValue(*op, builder, old, change);
    llvm::Type* type = state.typeOf(update);
    return {builder.CreateBitOrPointerCast(old, type), builder.CreateBitOrPointerCast(result, type)};
  }
  // The contents that were last seen go round the loop in a slot.
  llvm::AllocaInst* seen = builder.makeSlot(access.contentsType(), alignmentOf(place.type));
  builder.CreateAlignedStore(access.load(Ordering), seen, seen->getAlign());
  ir::JumpTarget retry{"atomic.retry"};
  ir::JumpTarget done{"atomic.done"};
  builder.placeOpen(retry);
  llvm::Value* expected = builder.CreateAlignedLoad(access.contentsType(), seen, seen->getAlign());
  llvm::Value* old = access.scalarOf(expected);
  llvm::Value* result = compute(old);
  const auto [succeeded, found] =
      access.compareExchange(expected, access.contentsOf(result), Ordering, Ordering);
  builder.CreateAlignedStore(found, seen, seen->getAlign());
  builder.branch(succeeded, done, retry);
  if (!builder.place(done)) builder.continueInDeadCode();
  return {old, result};
}

} // namespace trefoil::c
