#include "c/lower/atomic_objects.h"

#include "c/lower/aggregates.h"
#include "c/lower/arithmetic.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace trefoil::c {
namespace {

constexpr auto Ordering = llvm::AtomicOrdering::SequentiallyConsistent;
constexpr uint64_t MaxInstructionSize = 16;

/// Moves the bytes of an atomic object to and from plain memory. One that no instruction can take goes
/// through libatomic.
class AtomicObject {
public:
  AtomicObject(FunctionLowering& state, const Place& place)
      : state_(state), builder_(state.builder), place_(place) {}

  /// Plain memory of the object's size, with the type of its value.
  Place makeBuffer() {
    return prepareAtomic(state_, {place_.type.unqualified(), makeTemporary(state_, place_.type)});
  }

  llvm::Value* loadAs(llvm::Type* type) {
    llvm::LoadInst* access = builder_.CreateAlignedLoad(type, place_.address.pointer,
                                                        place_.address.alignment, place_.type.isVolatile());
    access->setAtomic(Ordering);
    return access;
  }
  void storeBits(llvm::Value* bits) {
    builder_
        .CreateAlignedStore(bits, place_.address.pointer, place_.address.alignment, place_.type.isVolatile())
        ->setAtomic(Ordering);
  }

  Place read() {
    const Place buffer = makeBuffer();
    if (needsLibrary())
      callLibrary("__atomic_load", builder_.getVoidTy(), {buffer.address.pointer, order()});
    else
      setBits(buffer, loadAs(bitsType()));
    return buffer;
  }

  void write(const Place& buffer) {
    if (needsLibrary())
      callLibrary("__atomic_store", builder_.getVoidTy(), {buffer.address.pointer, order()});
    else
      storeBits(bitsOf(buffer));
  }

  /// Gives whether it was done. If not, `expected` gets what was found.
  llvm::Value* replace(const Place& expected, const Place& desired) {
    if (needsLibrary())
      return builder_.CreateIsNotNull(
          callLibrary("__atomic_compare_exchange", builder_.getInt8Ty(),
                      {expected.address.pointer, desired.address.pointer, order(), order()}));
    llvm::Value* old = bitsOf(expected);
    llvm::AtomicCmpXchgInst* exchange = builder_.CreateAtomicCmpXchg(
        place_.address.pointer, old, bitsOf(desired), place_.address.alignment, Ordering, Ordering);
    exchange->setVolatile(place_.type.isVolatile());
    setBits(expected, builder_.CreateExtractValue(exchange, 0));
    return builder_.CreateExtractValue(exchange, 1);
  }

private:
  bool needsLibrary() const { return place_.type->size() > MaxInstructionSize; }
  llvm::Type* bitsType() const { return builder_.getIntNTy(place_.type->size() * 8); }
  llvm::Value* order() const { return builder_.getInt32(static_cast<int>(llvm::toCABI(Ordering))); }
  llvm::Value* bitsOf(const Place& buffer) {
    return builder_.CreateAlignedLoad(bitsType(), buffer.address.pointer, buffer.address.alignment);
  }
  void setBits(const Place& buffer, llvm::Value* bits) {
    builder_.CreateAlignedStore(bits, buffer.address.pointer, buffer.address.alignment);
  }

  llvm::Value* callLibrary(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> rest) {
    llvm::SmallVector<llvm::Value*> arguments{builder_.getInt64(place_.type->size()), place_.address.pointer};
    llvm::append_range(arguments, rest);
    const auto types =
        llvm::map_to_vector(arguments, [](const llvm::Value* value) { return value->getType(); });
    return builder_.CreateCall(
        state_.module.module.getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
        arguments);
  }

  FunctionLowering& state_;
  ir::FunctionBuilder& builder_;
  const Place& place_;
};

/// Whether atomic instructions take its values as they are.
bool isPlainWord(QualType type) { return (type->isInteger() && !type->isBool()) || type->isPointer(); }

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
  AtomicObject object(state, place);
  const QualType type = place.type->element;
  return isPlainWord(type) ? object.loadAs(state.types.valueType(type)) : load(state, object.read());
}

void storeAtomic(FunctionLowering& state, const Place& place, llvm::Value* value) {
  AtomicObject object(state, place);
  if (isPlainWord(place.type->element)) return object.storeBits(value);
  const Place buffer = object.makeBuffer();
  store(state, buffer, value);
  object.write(buffer);
}

void copyAtomically(FunctionLowering& state, const Place& to, const Place& from) {
  if (from.type->isAtomic()) return copyAggregate(state, to, AtomicObject(state, from).read());
  AtomicObject object(state, to);
  const Place buffer = object.makeBuffer();
  copyAggregate(state, buffer, from);
  object.write(buffer);
}

std::pair<llvm::Value*, llvm::Value*> updateAtomic(FunctionLowering& state, const Place& place,
                                                   const UpdateExpr& update, llvm::Value* operand,
                                                   llvm::function_ref<llvm::Value*(llvm::Value*)> compute) {
  ir::FunctionBuilder& builder = state.builder;
  if (const std::optional<llvm::AtomicRMWInst::BinOp> op = instructionFor(update)) {
    const bool isPointer = update.type->isPointer();
    llvm::Value* change = isPointer ? builder.CreateMul(operand, emitSize(state, update.type->element))
                                    : convertScalar(state, operand, update.computationType, update.type);
    llvm::AtomicRMWInst* old =
        builder.CreateAtomicRMW(*op, place.address.pointer, change, place.address.alignment, Ordering);
    old->setVolatile(place.type.isVolatile());
    // The arithmetic of atomic integers wraps, so it is not left to `compute`.
    llvm::Value* result = llvm::buildAtomicRMWValue(*op, builder, old, change);
    llvm::Type* type = state.typeOf(update);
    return {builder.CreateBitOrPointerCast(old, type), builder.CreateBitOrPointerCast(result, type)};
  }
  AtomicObject object(state, place);
  const Place expected = object.read();
  const Place desired = object.makeBuffer();
  ir::JumpTarget retry{"atomic.retry"};
  ir::JumpTarget done{"atomic.done"};
  builder.placeOpen(retry);
  llvm::Value* old = load(state, expected);
  llvm::Value* result = store(state, desired, compute(old));
  builder.branch(object.replace(expected, desired), done, retry);
  if (!builder.place(done)) builder.continueInDeadCode();
  return {old, result};
}

} // namespace trefoil::c
