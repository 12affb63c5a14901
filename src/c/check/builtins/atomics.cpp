// The __atomic_, __c11_atomic_ and __sync_ builtins.

#include "c/check/builtins/call.h"
#include "c/check/operands.h"
#include "c/check/operators.h"
#include "c/tree/constant.h"
#include "c/tree/memory_orders.h"

namespace trefoil::c {
namespace {

using enum Builtin;

bool isAlwaysLockFree(BuiltinCall& call) {
  const Target& target = call.checker.env.target;
  const bool takesPairs = target.triple.isAArch64() || llvm::is_contained(target.features, "+cx16");
  const std::optional<llvm::APSInt> size = evaluateInteger(*call.arguments[0]);
  if (!size || !size->isPowerOf2() || size->ugt(takesPairs ? 16 : 8)) return false;
  if (call.arguments.size() == 1 || size->isOne()) return true;
  // A constant in place of the address, such as a null pointer, only stands for its alignment.
  const Expr& address = *call.arguments[1];
  const std::optional<Constant> known = evaluate(address);
  if (const auto* number = known ? std::get_if<llvm::APSInt>(&*known) : nullptr)
    return number->urem(size->getZExtValue()) == 0;
  return address.type->element->isComplete() && size->ule(address.type->element->alignment());
}

void checkOrder(BuiltinCall& call, size_t index, AtomicEffect effect) {
  const std::optional<llvm::APSInt> order = evaluateInteger(*call.arguments[index]);
  if (order && !orderingFor(order->getLimitedValue(), effect))
    call.checker.report({call.expr.callee->location, call.expr.range}, msg::InvalidMemoryOrder);
}

void checkOrders(BuiltinCall& call) {
  const Builtin id = call.info.id;
  if (!call.info.signature.ends_with(" i")) return;
  const bool compares = call.info.signature.ends_with(" i i");
  const bool loads = id == AtomicLoad || id == AtomicLoadInto;
  const bool stores = id == AtomicStore || id == AtomicStoreFrom || id == AtomicClear;
  if (compares) checkOrder(call, call.arguments.size() - 2, AtomicEffect::Both);
  checkOrder(call, call.arguments.size() - 1,
             loads || compares ? AtomicEffect::Load
             : stores          ? AtomicEffect::Store
                               : AtomicEffect::Both);
}

/// C11's additions to a pointer count elements, where GCC's count bytes.
bool checkStandardUpdate(BuiltinCall& call) {
  Checker& checker = call.checker;
  if (!call.requireType(call.arguments[0]->type->element->isAtomic(), 0, "a pointer to an atomic object"))
    return false;
  if (!call.expr.type->isPointer() || call.info.id > SubFetch) return true;
  const Location location = call.expr.location;
  Expr* size = checkSizeQuery(checker, {TokenKind::Sizeof, 0, 0, location}, call.expr.type->element, nullptr,
                              call.arguments[0]->mark());
  call.arguments[1] = checkBinary(checker, {TokenKind::Star, 0, 0, location}, call.arguments[1], size);
  return true;
}

} // namespace

Expr* checkAtomicCall(BuiltinCall& call) {
  const Builtin id = call.info.id;
  if (id == AlwaysLockFree) return call.number(isAlwaysLockFree(call));
  if (id == IsLockFree) return isAlwaysLockFree(call) ? call.number(true) : &call.expr;
  checkOrders(call);
  if (id == ThreadFence || id == SignalFence || id == AtomicLoad || id == AtomicLoadInto) return &call.expr;
  const QualType pointer = call.arguments[0]->type;
  if (!call.requireType(!pointer->isPointer() || !baseElement(pointer->element).isConst(), 0,
                        "a pointer to an object that can be modified"))
    return nullptr;
  return call.resultIf(id < FetchAdd || !call.expr.directCallee()->name->text().starts_with("__c11") ||
                       checkStandardUpdate(call));
}

} // namespace trefoil::c
