#include "scheme/foreign/pointers.h"

#include "scheme/control/call_sites.h"
#include "scheme/control/errors.h"
#include "scheme/numbers/limbs.h"

#include <cstring>
#include <utility>

namespace trefoil::runtime {

constinit const RecordType TrefoilCPointerType("c-pointer", Pointer::FieldCount);

using datum::WordSize;

bool Spot::hasRoom(size_t size) const {
  return storage == False || (offset() <= storage.length() && size <= storage.length() - offset());
}

Value Pointer::make(const ForeignType& type, Spot spot) {
  if (!spot.address) return False;
  const Value position =
      makeInteger(spot.storage == False ? reinterpret_cast<intptr_t>(spot.address) : spot.offset());
  return makeRecord(TrefoilCPointerType, {asValue(type), spot.storage, position, spot.keeper});
}

Value Pointer::makeOwner(const ForeignType& type, size_t count) {
  // An object is only aligned to a word, so a stricter type needs padding, and has to stay where it is.
  const size_t size = expectSize(type) * count;
  const size_t padding = type.alignment > WordSize ? type.alignment - WordSize : 0;
  const Value storage = makeObject(Kind::Bytevector, size + padding);
  std::memset(storage.bytes(), 0, storage.length());
  if (padding != 0) pin(storage);
  const size_t offset = -reinterpret_cast<uintptr_t>(storage.bytes()) % type.alignment;
  const Value keeper = cons(False, Null);
  return makeRecord(TrefoilCPointerType, {asValue(type), storage, Value::fixnum(offset), keeper});
}

Pointer Pointer::expect(Value value) {
  if (!value.is(TrefoilCPointerType)) raiseWrongType(currentLibraryProcedure(), "a pointer", value);
  return Pointer(value);
}

Spot Pointer::spot() const {
  const Value storage = value_.field(Storage);
  const Limbs position(value_.field(Position));
  const uintptr_t start = storage == False ? 0 : reinterpret_cast<uintptr_t>(storage.bytes());
  return {reinterpret_cast<char*>(start + (position.isNegative ? -position[0] : position[0])), storage,
          value_.field(Keeper)};
}

Spot spotOf(Value holder) {
  if (holder.is(Kind::Bytevector)) return {reinterpret_cast<char*>(holder.bytes()), holder};
  return holder.is(TrefoilCPointerType) ? Pointer(holder).spot() : Spot{};
}

Spot spotWithin(Value holder, char* address) {
  Spot spot = spotOf(holder);
  const bool isSame = std::exchange(spot.address, address) == address;
  return isSame || (spot.storage != False && spot.hasRoom(0)) ? spot : Spot{address};
}

} // namespace trefoil::runtime
