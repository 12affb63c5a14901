#include "c/lower/atomic_access.h"

#include "c/lower/aggregates.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace trefoil::c {

AtomicAccess::AtomicAccess(FunctionLowering& state, const Place& object)
    : state_(state), builder_(state.builder), objectType_(object.type),
      valueType_(withoutAtomic(object.type).unqualified()), address_(object.address),
      contentsType_(needsLibrary() || valueType_->isPointer() ? static_cast<llvm::Type*>(builder_.getPtrTy())
                                                              : builder_.getIntNTy(objectType_->size() * 8)) {
}

/// Whether a value becomes contents without going through memory.
bool AtomicAccess::isWord() const {
  return (valueType_->isIntegerOrPointer() && !valueType_->isBitInt()) ||
         (valueType_->isFloating() && valueType_->size() <= 8);
}

bool AtomicAccess::needsLibrary() const {
  constexpr uint64_t MaxInstructionSize = 16;
  return objectType_->size() > MaxInstructionSize || !llvm::isPowerOf2_64(objectType_->size());
}

/// It has the object's size and the value's type. It is cleared, since padding takes part in comparisons.
Place AtomicAccess::makeBuffer() {
  const ir::Address buffer = makeTemporary(state_, objectType_);
  builder_.CreateMemSet(buffer.pointer, builder_.getInt8(0), objectType_->size(), buffer.alignment);
  return {.type = valueType_, .address = buffer, .path = {.mayAliasAnything = true}};
}

Place AtomicAccess::bufferHolding(llvm::Value* contents) {
  const ir::Address buffer =
      needsLibrary() ? ir::Address{contents, alignmentOf(objectType_)} : makeTemporary(state_, objectType_);
  if (!needsLibrary()) builder_.CreateAlignedStore(contents, buffer.pointer, buffer.alignment);
  return {.type = valueType_, .address = buffer, .path = {.mayAliasAnything = true}};
}

llvm::Value* AtomicAccess::contentsOfBuffer(ir::Address buffer) {
  return needsLibrary() ? buffer.pointer
                        : builder_.CreateAlignedLoad(contentsType_, buffer.pointer, buffer.alignment);
}

llvm::Value* AtomicAccess::contentsOf(llvm::Value* scalar) {
  if (isWord()) return builder_.CreateZExtOrBitCast(scalar, contentsType_);
  const Place buffer = makeBuffer();
  c::store(state_, buffer, scalar);
  return contentsOfBuffer(buffer.address);
}

llvm::Value* AtomicAccess::contentsAt(ir::Address address) {
  if (!needsLibrary() && valueType_->size() == objectType_->size()) return contentsOfBuffer(address);
  const ir::Address buffer = makeBuffer().address;
  builder_.CreateMemCpy(buffer.pointer, buffer.alignment, address.pointer, address.alignment,
                        valueType_->size());
  return contentsOfBuffer(buffer);
}

llvm::Value* AtomicAccess::scalarOf(llvm::Value* contents) {
  if (isWord()) return builder_.CreateTruncOrBitCast(contents, state_.types.valueType(valueType_));
  return c::load(state_, bufferHolding(contents));
}

void AtomicAccess::copyOut(llvm::Value* contents, ir::Address address) {
  if (!needsLibrary() && valueType_->size() == objectType_->size()) {
    builder_.CreateAlignedStore(contents, address.pointer, address.alignment);
    return;
  }
  const ir::Address buffer = bufferHolding(contents).address;
  builder_.CreateMemCpy(address.pointer, address.alignment, buffer.pointer, buffer.alignment,
                        valueType_->size());
}

llvm::Value* AtomicAccess::callLibrary(llvm::StringRef name, llvm::Type* result,
                                       llvm::ArrayRef<llvm::Value*> buffers,
                                       llvm::ArrayRef<Ordering> orderings) {
  llvm::SmallVector<llvm::Value*> arguments{builder_.getInt64(objectType_->size()), address_.pointer};
  llvm::append_range(arguments, buffers);
  for (const Ordering ordering : orderings)
    arguments.push_back(builder_.getInt32(static_cast<int>(llvm::toCABI(ordering))));
  const auto types = llvm::map_to_vector(arguments, std::mem_fn(&llvm::Value::getType));
  return builder_.CreateCall(
      state_.module.module.getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
      arguments);
}

llvm::Value* AtomicAccess::load(Ordering ordering) {
  if (needsLibrary()) {
    llvm::Value* result = makeTemporary(state_, objectType_).pointer;
    callLibrary("__atomic_load", builder_.getVoidTy(), result, ordering);
    return result;
  }
  llvm::LoadInst* access = builder_.CreateAlignedLoad(contentsType_, address_.pointer, address_.alignment,
                                                      objectType_.isVolatile());
  access->setAtomic(ordering);
  return access;
}

void AtomicAccess::store(llvm::Value* contents, Ordering ordering) {
  if (needsLibrary())
    callLibrary("__atomic_store", builder_.getVoidTy(), contents, ordering);
  else
    builder_.CreateAlignedStore(contents, address_.pointer, address_.alignment, objectType_.isVolatile())
        ->setAtomic(ordering);
}

llvm::Value* AtomicAccess::update(llvm::AtomicRMWInst::BinOp operation, llvm::Value* operand,
                                  Ordering ordering) {
  if (needsLibrary()) {
    llvm::Value* result = makeTemporary(state_, objectType_).pointer;
    callLibrary("__atomic_exchange", builder_.getVoidTy(), {operand, result}, ordering);
    return result;
  }
  llvm::AtomicRMWInst* old =
      builder_.CreateAtomicRMW(operation, address_.pointer, operand, address_.alignment, ordering);
  old->setVolatile(objectType_.isVolatile());
  return old;
}

AtomicAccess::Outcome AtomicAccess::compareExchange(llvm::Value* expected, llvm::Value* desired,
                                                    Ordering onSuccess, Ordering onFailure, bool isWeak) {
  if (needsLibrary())
    return {builder_.CreateIsNotNull(callLibrary("__atomic_compare_exchange", builder_.getInt8Ty(),
                                                 {expected, desired}, {onSuccess, onFailure})),
            expected};
  llvm::AtomicCmpXchgInst* exchange = builder_.CreateAtomicCmpXchg(address_.pointer, expected, desired,
                                                                   address_.alignment, onSuccess, onFailure);
  exchange->setVolatile(objectType_.isVolatile());
  exchange->setWeak(isWeak);
  return {builder_.CreateExtractValue(exchange, 1), builder_.CreateExtractValue(exchange, 0)};
}

} // namespace trefoil::c
