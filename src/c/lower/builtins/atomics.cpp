// The __atomic_, __c11_atomic_ and __sync_ builtins.

#include "c/lower/atomic_access.h"
#include "c/lower/builtins/call.h"
#include "c/lower/values.h"
#include "c/tree/memory_orders.h"

#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace trefoil::c {
namespace {

using enum Builtin;
using Ordering = llvm::AtomicOrdering;
using Operation = llvm::AtomicRMWInst::BinOp;

constexpr Ordering Strongest = Ordering::SequentiallyConsistent;

/// Null stands for an order that the builtin does not take.
Ordering knownOrdering(llvm::Value* order, AtomicEffect effect) {
  const auto* number = llvm::dyn_cast_if_present<llvm::ConstantInt>(order);
  return number ? orderingFor(number->getZExtValue(), effect).value_or(Strongest) : Strongest;
}

llvm::Value* emitOrder(const BuiltinEmission& out, size_t index) {
  llvm::Value* order =
      index < out.call.arguments.size() ? emitScalar(out.state, *out.call.arguments[index]) : nullptr;
  out.state.locate(out.call.location);
  return order;
}

/// An order that is not a constant mostly becomes one through inlining, so the optimiser gets a case for
/// each.
llvm::Value* withOrdering(const BuiltinEmission& out, size_t orderIndex, AtomicEffect effect,
                          llvm::Type* result, llvm::function_ref<llvm::Value*(Ordering)> emit) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* order = emitOrder(out, orderIndex);
  if (!order || llvm::isa<llvm::Constant>(order) || !out.state.module.env.code.isOptimizing() ||
      !builder.isReachable())
    return emit(knownOrdering(order, effect));
  ir::Join join(builder, "order.end");
  for (unsigned number = 0; orderingFor(number, effect) != Strongest; ++number) {
    const std::optional<Ordering> ordering = orderingFor(number, effect);
    if (!ordering) continue;
    ir::JumpTarget chosen{"order"};
    ir::JumpTarget next{"order.next"};
    builder.branch(builder.CreateICmpEQ(order, builder.getInt32(number)), chosen, next);
    builder.place(chosen);
    join.add(emit(*ordering));
    builder.place(next);
  }
  join.add(emit(Strongest));
  return join.finish(result);
}

/// A variable may be aligned better than its type says, which can spare a call to libatomic.
Place placeOfPointee(const BuiltinEmission& out, size_t index) {
  const Expr& pointer = *out.call.arguments[index];
  if (pointer.kind == ExprKind::AddressOf) return emitPlace(out.state, *operandOf(pointer));
  const QualType type = pointer.type->isPointer() ? pointer.type->element : pointer.type;
  return {type, {emitScalar(out.state, pointer), type->isComplete() ? alignmentOf(type) : llvm::Align()}};
}

Operation operationOf(Builtin id, QualType type) {
  using enum llvm::AtomicRMWInst::BinOp;
  constexpr Operation OnSigned[] = {Add, Sub, Max, Min, And, Or, Xor, Nand};
  constexpr Operation OnUnsigned[] = {Add, Sub, UMax, UMin, And, Or, Xor, Nand};
  constexpr Operation OnFloats[] = {FAdd, FSub, FMax, FMin};
  const int index = (static_cast<int>(id) - static_cast<int>(FetchAdd)) / 2;
  return type->isFloating() ? OnFloats[index] : type->isSigned ? OnSigned[index] : OnUnsigned[index];
}

/// Those whose first argument points to an object of a known type.
class ObjectBuiltin {
public:
  explicit ObjectBuiltin(const BuiltinEmission& out)
      : out_(out), builder_(out.builder), object_(placeOfPointee(out, 0)), access_(out.state, object_) {}

  llvm::Value* emit() {
    switch (out_.id) {
    case AtomicInit: access_.store(valueAt(1), Ordering::Monotonic); return nullptr;
    case AtomicLoad: return deliver(load(1));
    case AtomicStore: return store(valueAt(1));
    case AtomicStoreFrom: return store(pointeeAt(1));
    case AtomicExchange: return deliver(exchange(valueAt(1), 2));
    case AtomicLoadInto:
    case AtomicExchangeFrom: return readIntoMemory();
    case SyncCompareTruth:
    case SyncCompareValue: return compareValues();
    case SyncRelease:
      access_.store(llvm::Constant::getNullValue(access_.contentsType()), Ordering::Release);
      return nullptr;
    default: return out_.id >= FetchAdd ? update() : compareInMemory();
    }
  }

private:
  llvm::Value* valueAt(size_t index) {
    const Expr& value = *out_.call.arguments[index];
    return value.type->isValue() ? access_.contentsOf(emitScalar(out_.state, value))
                                 : access_.contentsAt(emitPlace(out_.state, value).address);
  }
  llvm::Value* pointeeAt(size_t index) { return access_.contentsAt(placeOfPointee(out_, index).address); }

  llvm::Value* deliver(llvm::Value* contents) {
    if (out_.call.type->isValue()) return access_.scalarOf(contents);
    access_.copyOut(contents, out_.destination);
    return nullptr;
  }

  llvm::Value* load(size_t orderIndex) {
    return withOrdering(out_, orderIndex, AtomicEffect::Load, access_.contentsType(),
                        [&](Ordering ordering) { return access_.load(ordering); });
  }
  llvm::Value* store(llvm::Value* contents) {
    return withOrdering(out_, 2, AtomicEffect::Store, nullptr, [&](Ordering ordering) {
      access_.store(contents, ordering);
      return nullptr;
    });
  }
  llvm::Value* apply(Operation operation, llvm::Value* operand, size_t orderIndex) {
    return withOrdering(out_, orderIndex, AtomicEffect::Both, operand->getType(),
                        [&](Ordering ordering) { return access_.update(operation, operand, ordering); });
  }
  llvm::Value* exchange(llvm::Value* contents, size_t orderIndex) {
    return apply(Operation::Xchg, contents, orderIndex);
  }

  llvm::Value* readIntoMemory() {
    llvm::Value* replacement = out_.id == AtomicExchangeFrom ? pointeeAt(1) : nullptr;
    const ir::Address result = placeOfPointee(out_, replacement ? 2 : 1).address;
    access_.copyOut(replacement ? exchange(replacement, 3) : load(2), result);
    return nullptr;
  }

  llvm::Value* update() {
    const QualType type = out_.call.type;
    const Operation operation = operationOf(out_.id, type);
    llvm::Value* operand = emitScalar(out_.state, *out_.call.arguments[1]);
    if (type->isBool()) operand = access_.contentsOf(operand);
    llvm::Value* result = apply(operation, operand, 2);
    const bool givesNewValue = (static_cast<int>(out_.id) - static_cast<int>(FetchAdd)) % 2 != 0;
    if (givesNewValue) result = llvm::buildAtomicRMWValue(operation, builder_, result, operand);
    return type->isBool() ? access_.scalarOf(result)
                          : builder_.CreateBitOrPointerCast(result, out_.resultType());
  }

  llvm::Value* compareValues() {
    llvm::Value* expected = valueAt(1);
    llvm::Value* desired = valueAt(2);
    out_.state.locate(out_.call.location);
    const auto [succeeded, found] = access_.compareExchange(expected, desired, Strongest, Strongest);
    return out_.id == SyncCompareTruth ? succeeded : access_.scalarOf(found);
  }

  /// On success the expected value is not written: its memory may belong to another thread by then.
  llvm::Value* compareInMemory() {
    const ir::Address expected = placeOfPointee(out_, 1).address;
    llvm::Value* desired = out_.id == AtomicCompareFrom ? pointeeAt(2) : valueAt(2);
    const size_t count = out_.call.arguments.size();
    const bool isWeak = count == 6 ? emitScalar(out_.state, *out_.call.arguments[3]) == builder_.getTrue()
                                   : out_.id == AtomicCompareWeak;
    const Ordering onSuccess = knownOrdering(emitOrder(out_, count - 2), AtomicEffect::Both);
    const Ordering onFailure = knownOrdering(emitOrder(out_, count - 1), AtomicEffect::Load);
    const auto [succeeded, found] =
        access_.compareExchange(access_.contentsAt(expected), desired, onSuccess, onFailure, isWeak);
    ir::JumpTarget failed{"exchange.failed"};
    ir::JumpTarget end{"exchange.end"};
    builder_.branch(succeeded, end, failed);
    if (builder_.place(failed)) access_.copyOut(found, expected);
    if (!builder_.place(end)) builder_.continueInDeadCode();
    return succeeded;
  }

  const BuiltinEmission& out_;
  ir::FunctionBuilder& builder_;
  Place object_;
  AtomicAccess access_;
};

/// `__atomic_test_and_set` and `__atomic_clear` work on one byte, whatever the pointer's type.
llvm::Value* emitFlagOperation(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* flag = emitScalar(out.state, *out.call.arguments[0]);
  if (out.id == AtomicClear)
    return withOrdering(out, 1, AtomicEffect::Store, nullptr, [&](Ordering ordering) {
      builder.CreateStore(builder.getInt8(0), flag)->setAtomic(ordering);
      return nullptr;
    });
  return builder.CreateIsNotNull(
      withOrdering(out, 1, AtomicEffect::Both, builder.getInt8Ty(), [&](Ordering ordering) {
        return builder.CreateAtomicRMW(Operation::Xchg, flag, builder.getInt8(1), llvm::Align(), ordering);
      }));
}

llvm::Value* emitFence(const BuiltinEmission& out) {
  return withOrdering(out, 0, AtomicEffect::Both, nullptr, [&](Ordering ordering) {
    if (ordering != Ordering::Monotonic)
      out.builder.CreateFence(ordering, out.id == SignalFence ? llvm::SyncScope::SingleThread
                                                              : llvm::SyncScope::System);
    return nullptr;
  });
}

/// The checker has answered where the answer is always yes.
llvm::Value* emitLockFreeTest(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* size = emitScalar(out.state, *out.call.arguments[0]);
  llvm::Value* object = out.call.arguments.size() > 1 ? emitScalar(out.state, *out.call.arguments[1])
                                                      : llvm::Constant::getNullValue(builder.getPtrTy());
  const llvm::FunctionCallee test = out.state.module.module.getOrInsertFunction(
      "__atomic_is_lock_free", builder.getInt8Ty(), size->getType(), object->getType());
  return builder.CreateIsNotNull(builder.CreateCall(test, {size, object}));
}

} // namespace

llvm::Value* emitAtomicBuiltin(const BuiltinEmission& out) {
  switch (out.id) {
  case AtomicTestAndSet:
  case AtomicClear: return emitFlagOperation(out);
  case ThreadFence:
  case SignalFence: return emitFence(out);
  case IsLockFree: return emitLockFreeTest(out);
  default: return ObjectBuiltin(out).emit();
  }
}

} // namespace trefoil::c
