// What compiled code needs around a call of C. It converts small integers and flonums by itself.

#include "scheme/control/call_sites.h"
#include "scheme/control/errors.h"
#include "scheme/foreign/conversions.h"
#include "scheme/numbers/limbs.h"

#include <span>

namespace trefoil::runtime {

TREFOIL_ENTRY datum::VariadicArguments trefoilVariadic;
datum::VariadicArguments trefoilVariadic;

namespace {

constexpr ForeignType Nothing{{}, TypeKind::Void, 0, 0, 0, "void"};
constexpr ForeignType AnyPointer{{}, TypeKind::Pointer, ForeignType::ConstElement, 8, 8, "void *",
                                 "", &Nothing};
constexpr ForeignType Signed{{}, TypeKind::Integer, ForeignType::Signed, 8, 8, "long"};
constexpr ForeignType Unsigned{{}, TypeKind::Integer, 0, 8, 8, "unsigned long"};

/// For an argument that is no flonum.
uint64_t variadicWord(Value value, Value& holders) {
  if (value.isCharacter()) return value.asCharacter();
  if (value == True) return 1;
  if (value.isFixnum() || value.is(Kind::Bignum))
    return toInteger(Limbs(value).isNegative ? Signed : Unsigned, value);
  if (value != False && !value.isString() && !value.is(Kind::Bytevector) && !value.is(TrefoilCPointerType))
    refuse("cannot be a variadic argument:", Nothing, value);
  const Value holder = toHolder(AnyPointer, value);
  pin(holder);
  holders = cons(holder, holders);
  return reinterpret_cast<uintptr_t>(spotOf(holder).address);
}

} // namespace

TREFOIL_ENTRY uint64_t trefoilToInteger(Value type, Value value) { return toInteger(asType(type), value); }
/// For a value that is known not to fit.
TREFOIL_ENTRY [[noreturn]] void trefoilRefuseInteger(Value type, Value value) {
  toInteger(asType(type), value);
  __builtin_trap();
}
TREFOIL_ENTRY Value trefoilFromInteger(Value type, uint64_t bits) { return fromInteger(asType(type), bits); }
TREFOIL_ENTRY uint64_t trefoilToReal(Value type, Value value) {
  return std::bit_cast<uint64_t>(toReal(asType(type), value));
}

TREFOIL_ENTRY Value trefoilToHolder(Value type, Value value) { return toHolder(asType(type), value); }
TREFOIL_ENTRY char* trefoilAddressIn(Value holder) { return spotOf(holder).address; }
TREFOIL_ENTRY char* trefoilToRecord(Value type, Value value) { return toRecord(asType(type), value).address; }
TREFOIL_ENTRY Value trefoilPointerTo(Value type, char* address, Value isReadOnly) {
  return Pointer::make(asType(type), isReadOnly == True ? Spot::readOnly(address) : Spot{address});
}
TREFOIL_ENTRY Value trefoilFromPointer(Value type, char* address) {
  return fromPointer(asType(type), {address});
}

TREFOIL_ENTRY Value trefoilShareStorage(Value result, Value holder) { return shareStorage(result, holder); }
TREFOIL_ENTRY void trefoilShareWithFields(Value record, Value holder) { shareWithFields(record, holder); }

TREFOIL_ENTRY Value trefoilNoteFunctionOfC(Value procedure, Value pointer) {
  noteFunctionOfC(procedure, pointer);
  return Unspecified;
}

/// Fills trefoilVariadic, given how many registers are free. Returns what has to stay alive during the call.
TREFOIL_ENTRY Value trefoilSpreadVariadic(Value list, size_t integerCount, size_t realCount) {
  std::span<uint64_t> integers(trefoilVariadic.integers, integerCount);
  std::span<uint64_t> reals(trefoilVariadic.reals, realCount);
  std::span<uint64_t> stack(trefoilVariadic.stack);
  Value holders = Null;
  for (; list.isPair(); list = list.cdr()) {
    const Value value = list.car();
    const bool isReal = value.isFlonum() || value.is(Kind::Ratnum);
    std::span<uint64_t>& registers = isReal ? reals : integers;
    std::span<uint64_t>& room = registers.empty() ? stack : registers;
    if (room.empty()) raiseError(currentLibraryProcedure(), "too many variadic arguments");
    room.front() = isReal ? std::bit_cast<uint64_t>(toReal(Nothing, value)) : variadicWord(value, holders);
    room = room.subspan(1);
  }
  return holders;
}

// For (trefoil c).

TREFOIL_ENTRY Value trefoilCCall(Value function, Value list) {
  const ForeignType& type = Pointer::expect(function).type();
  if (!type.caller) refuse("cannot call a pointer to %s:", type, function);
  const Value places = makeObject(Kind::Bytevector, sizeof(void*) * type.parameterCount);
  auto** arguments = reinterpret_cast<void**>(places.bytes());
  Value holders = cons(function, Null);
  const auto makeRoom = [&](const ForeignType& part) {
    holders = cons(Pointer::makeOwner(part, 1), holders);
    const Spot spot = spotOf(holders.car());
    pin(spot.storage);
    return spot.address;
  };
  Value rest = list;
  size_t count = 0;
  for (; rest.isPair() && count < type.parameterCount; rest = rest.cdr(), ++count) {
    arguments[count] = makeRoom(*type.parameters[count]);
    const Value holder = storeForCall(*type.parameters[count], arguments[count], rest.car());
    holders = cons(holder, holders);
  }
  if (rest != Null || count != type.parameterCount) refuse("a wrong number of arguments for %s:", type, list);
  void* result = type.element->is(TypeKind::Void) ? nullptr : makeRoom(*type.element);
  type.caller(spotOf(function).address, arguments, result);
  const Value value = shareStorage(loadCopy(*type.element, result), holders);
  if (type.element->is(TypeKind::Record)) shareWithFields(value, holders);
  keepAlive(holders);
  keepAlive(places);
  return value;
}

} // namespace trefoil::runtime
