// What reads and writes through pointers: the accessors of structs, and most of (trefoil c).

#include "scheme/control/call_sites.h"
#include "scheme/control/errors.h"
#include "scheme/data/bytevectors.h"
#include "scheme/foreign/conversions.h"
#include "scheme/numbers/limbs.h"
#include "scheme/text/strings.h"

#include <cstring>
#include <unordered_map>

namespace trefoil::runtime {
namespace {

/// Only looks for the name of the procedure if there is something to report.
int64_t expectBetween(Value number, int64_t first, int64_t last) {
  if (!number.isFixnum() || number.asFixnum() < first || number.asFixnum() > last)
    raiseBadIndex(currentLibraryProcedure(), number, first, last);
  return number.asFixnum();
}

/// Of Scheme's memory, `needed` elements must lie there.
Spot elementAt(Value value, Value index, int64_t needed) {
  const Pointer pointer = Pointer::expect(value);
  const Spot spot = pointer.spot();
  const auto size = static_cast<int64_t>(expectSize(pointer.type()));
  if (size == 0) return spot;
  if (spot.storage == False)
    return spot + size * expectBetween(index, -INT64_MAX / 8 / size, INT64_MAX / 8 / size);
  const auto before = static_cast<int64_t>(spot.offset());
  const int64_t after = static_cast<int64_t>(spot.storage.length()) - before;
  return spot + size * expectBetween(index, -(before / size), after / size - needed);
}

void expectWritable(Value pointer) {
  if (spotOf(pointer).isReadOnly())
    refuse("cannot change this %s, which is const:", Pointer(pointer).type(), pointer);
}

/// The compiler gives a bit-field as its first bit times 256, plus its width.
struct Bits {
  explicit Bits(Value packed) : first(packed.asFixnum() >> 8), width(packed.asFixnum() & 0xff) {}

  size_t byteCount() const { return (first % 8 + width + 7) / 8; }
  DoubleLimb mask() const { return ((DoubleLimb{1} << width) - 1) << first % 8; }
  DoubleLimb bytesAt(const char* unit) const {
    DoubleLimb bytes = 0;
    std::memcpy(&bytes, unit + first / 8, byteCount());
    return bytes;
  }

  unsigned first;
  unsigned width;
};

/// Each key is pinned, and held by its root.
using Kept = std::unordered_map<uint64_t, Value*>;

Kept& kept() {
  static auto* const Instance = new Kept;
  return *Instance;
}

} // namespace

TREFOIL_ENTRY Value trefoilCField(Value record, Value recordType, Value type, Value offset,
                                  Value packedBits) {
  const Spot spot = toRecord(asType(recordType), record) + offset.asFixnum();
  const Bits bits(packedBits);
  if (bits.width == 0 || asType(type).is(TypeKind::Other)) return load(asType(type), spot);
  const unsigned unused = 64 - bits.width;
  const uint64_t high = static_cast<uint64_t>(bits.bytesAt(spot.address) >> bits.first % 8) << unused;
  return fromInteger(asType(type), asType(type).has(ForeignType::Signed)
                                       ? static_cast<int64_t>(high) >> unused
                                       : high >> unused);
}

TREFOIL_ENTRY Value trefoilCSetField(Value record, Value recordType, Value type, Value offset,
                                     Value packedBits, Value value) {
  const Spot spot = toRecord(asType(recordType), record) + offset.asFixnum();
  expectWritable(record);
  const Bits bits(packedBits);
  if (bits.width == 0 || asType(type).is(TypeKind::Other)) {
    storeAs(asType(type), spot, value);
    return Unspecified;
  }
  const DoubleLimb field = DoubleLimb{toInteger(asType(type), value, bits.width)} << bits.first % 8;
  const DoubleLimb bytes = (bits.bytesAt(spot.address) & ~bits.mask()) | (field & bits.mask());
  std::memcpy(spot.address + bits.first / 8, &bytes, bits.byteCount());
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilCPointsTo(Value value, Value type) {
  return Value::boolean(value.is(TrefoilCPointerType) && !Pointer(value).type().is(TypeKind::Void) &&
                        areCompatible(Pointer(value).type(), asType(type)));
}

TREFOIL_ENTRY Value trefoilCNew(Value type, Value count) {
  const size_t size = std::max<size_t>(expectSize(expectType(type)), 1);
  return Pointer::makeOwner(asType(type), expectBetween(count, 0, MaxLength / size));
}

TREFOIL_ENTRY Value trefoilCRef(Value pointer, Value index) {
  const Spot spot = elementAt(pointer, index, 1);
  return load(Pointer(pointer).type(), spot);
}

/// A variable, which may be an array of unknown length.
TREFOIL_ENTRY Value trefoilCVariable(Value pointer) {
  return load(Pointer(pointer).type(), Pointer(pointer).spot());
}

TREFOIL_ENTRY Value trefoilCSet(Value pointer, Value index, Value value) {
  const Spot spot = elementAt(pointer, index, 1);
  expectWritable(pointer);
  storeAs(Pointer(pointer).type(), spot, value);
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilCOffset(Value pointer, Value count) {
  const Spot spot = elementAt(pointer, count, 0);
  return Pointer::make(Pointer(pointer).type(), spot);
}

TREFOIL_ENTRY Value trefoilCCast(Value type, Value value) {
  const ForeignType& element = expectType(type);
  if (value == False || value.is(TrefoilCPointerType) || value.is(Kind::Bytevector)) {
    const Spot spot = spotOf(value);
    return Pointer::make(element, spot.isReadOnly() ? Spot{spot.address} : spot);
  }
  if ((!value.isFixnum() && !value.is(Kind::Bignum)) || Limbs(value).size > 1)
    refuse("not a pointer, a bytevector or an address:", element, value);
  const Limbs address(value);
  return Pointer::make(element, {reinterpret_cast<char*>(address.isNegative ? -address[0] : address[0])});
}

TREFOIL_ENTRY Value trefoilCAddress(Value pointer) {
  const Spot spot = pointer == False ? Spot{} : Pointer::expect(pointer).spot();
  pin(spot.storage);
  return makeInteger(reinterpret_cast<uintptr_t>(spot.address), false);
}

TREFOIL_ENTRY Value trefoilCString(Value value) {
  if (value == False || value.isString()) return value;
  const Spot spot = value.is(Kind::Bytevector) ? spotOf(value) : Pointer::expect(value).spot();
  const size_t room = spot.storage == False ? MaxLength : spot.storage.length() - spot.offset();
  const Value string = makeString({spot.address, strnlen(spot.address, room)});
  keepAlive(spot.storage);
  return string;
}

TREFOIL_ENTRY Value trefoilCBytes(Value pointer, Value count) {
  if (pointer == False && count == Value::fixnum(0)) return makeBytevector(0, {});
  const Spot spot = Pointer::expect(pointer).spot();
  const size_t size =
      expectBetween(count, 0, spot.storage == False ? MaxLength : spot.storage.length() - spot.offset());
  return makeBytevector(size, {spot.address, size});
}

TREFOIL_ENTRY Value trefoilCKeep(Value object) {
  pin(object);
  Value*& root = kept()[object.bits];
  if (!root) root = takeRoot();
  return *root = object;
}

TREFOIL_ENTRY Value trefoilCRelease(Value object) {
  if (const auto entry = kept().extract(object.bits)) giveBackRoot(entry.mapped());
  return Unspecified;
}

} // namespace trefoil::runtime
