#include "scheme/foreign/conversions.h"

#include "scheme/data/bytevectors.h"
#include "scheme/foreign/trampolines.h"
#include "scheme/numbers/exactness.h"
#include "scheme/numbers/limbs.h"
#include "scheme/text/strings.h"

#include <cstring>
#include <map>

namespace trefoil::runtime {
namespace {

using TypeKind::Array, TypeKind::Bool, TypeKind::Function, TypeKind::Integer, TypeKind::Real,
    TypeKind::Record, TypeKind::Void;

template <class Number> Number read(const void* from) {
  Number number;
  std::memcpy(static_cast<void*>(&number), from, sizeof number);
  return number;
}

template <class Number> void write(void* to, Number number) {
  std::memcpy(to, static_cast<void*>(&number), sizeof number);
}

bool isByte(const ForeignType& type) { return type.is(Integer) && type.size == 1; }

/// In UTF-8, with a zero at the end.
Value terminatedCopy(const ForeignType& element, Value string) {
  const Value bytes = trefoilStringToUtf8(string, Value::fixnum(0), Value::fixnum(string.length()));
  if (element.has(ForeignType::Character) && std::memchr(bytes.bytes(), 0, bytes.length()))
    refuse("C would cut this string short at its null character:", element, string);
  const Value copy = makeBytevector(bytes.length() + 1, contentsOf(bytes));
  copy.bytes()[bytes.length()] = 0;
  return copy;
}

/// The root of the pointer for each such procedure.
std::map<uint64_t, Value*>& functionsOfC() {
  static auto* const Functions = new std::map<uint64_t, Value*>;
  return *Functions;
}

/// An array stands for its first element, as with GMP's `mpz_t`.
bool pointsTo(const ForeignType& given, const ForeignType& wanted) {
  return areCompatible(given, wanted) || (given.is(Array) && pointsTo(*given.element, wanted));
}

/// With what the pointers in it keep alive.
void copyMemory(Spot to, Spot from, size_t size) {
  const auto forEachWord = [&](auto visit) {
    for (size_t offset = 0; offset + sizeof(void*) <= size; offset += sizeof(void*)) visit(offset);
  };
  forEachWord([&](size_t offset) {
    (from + offset).catchUp();
    (to + offset).catchUp();
  });
  std::memmove(to.address, from.address, size);
  forEachWord([&](size_t offset) { (to + offset).keep((from + offset).kept()); });
}

/// What is not given becomes zero.
void storeArray(const ForeignType& type, Spot to, Value value) {
  const ForeignType& element = *type.element;
  const Value parts = value.isString() && isByte(element) ? terminatedCopy(element, value) : value;
  if (!parts.isVector() && !parts.is(Kind::Bytevector))
    refuse("not a vector or a bytevector, for %s:", type, value);
  if (parts.length() * (parts.isVector() ? element.size : 1) > type.size)
    refuse("too long for %s:", type, value);
  if (type.size == 0) return;
  // The parts may lie in the array itself, and one of them may not fit.
  const Value draft = Pointer::makeOwner(type, 1);
  if (!parts.isVector()) std::memcpy(spotOf(draft).address, parts.bytes(), parts.length());
  for (size_t index = 0; parts.isVector() && index < parts.length(); ++index)
    storeAs(element, spotOf(draft) + index * element.size, parts.field(index));
  copyMemory(to, spotOf(draft), type.size);
  keepAlive(draft);
}

} // namespace

uint64_t toInteger(const ForeignType& type, Value value, unsigned width) {
  if (type.is(Bool)) {
    if (value != True && value != False) refuse("not a boolean:", type, value);
    return value == True;
  }
  if (type.has(ForeignType::Character) && value.isCharacter() && value.asCharacter() < 0x80)
    value = Value::fixnum(value.asCharacter());
  if (!value.isFixnum() && !value.is(Kind::Bignum)) refuse("not an exact integer:", type, value);
  const Limbs number(value);
  const bool isSigned = type.has(ForeignType::Signed);
  const DoubleLimb limit = DoubleLimb{1} << ((width != 0 ? width : 8 * type.size) - isSigned);
  if (number.size > 1 || (number.isNegative ? !isSigned || number[0] > limit : number[0] >= limit))
    refuse(width != 0 ? "out of range for the bit-field:" : "out of range for %s:", type, value);
  return number.isNegative ? -number[0] : number[0];
}

Value fromInteger(const ForeignType& type, uint64_t bits) {
  if (type.is(Bool)) return Value::boolean(bits != 0);
  return type.has(ForeignType::Signed) ? makeInteger(static_cast<int64_t>(bits)) : makeInteger(bits, false);
}

double toReal(const ForeignType& type, Value value) {
  if (!value.isFixnum() && !value.isFlonum() && !value.is(Kind::Bignum) && !value.is(Kind::Ratnum))
    refuse("not a real number:", type, value);
  return toDouble(value);
}

Value toHolder(const ForeignType& pointer, Value value) {
  const ForeignType& element = *pointer.element;
  // Headers spell the null pointer 0.
  if (value == False || value == Value::fixnum(0)) return False;
  if (value.is(TrefoilCPointerType) && pointsTo(Pointer(value).type(), element)) {
    pin(value.field(Pointer::Storage));
    return value;
  }
  const bool takesAnyBytes = element.is(Void) || isByte(element);
  if (value.is(Kind::Bytevector) && (takesAnyBytes || element.is(Integer) || element.is(Real))) {
    if (!takesAnyBytes && value.length() < element.size) refuse("too short to hold %s:", element, value);
    pin(value);
    return value;
  }
  if (value.isString() &&
      (element.has(ForeignType::Character) || (takesAnyBytes && pointer.has(ForeignType::ConstElement))))
    return terminatedCopy(element, value);
  if (const auto known = functionsOfC().find(value.bits);
      known != functionsOfC().end() && areCompatible(Pointer(*known->second).type(), element))
    return *known->second;
  if (!value.isProcedure() || !element.is(Function)) refuse("not a pointer to %s:", element, value);
  if (!element.receiver) refuse("no procedure can have the type %s:", element, value);
  return Pointer::make(element, {static_cast<char*>(trampolineFor(value, element)), False, value});
}

void noteFunctionOfC(Value procedure, Value pointer) {
  if (pointer == False) return;
  pin(procedure);
  makeRoot(procedure);
  functionsOfC()[procedure.bits] = makeRoot(pointer);
}

Value fromPointer(const ForeignType& pointer, Spot target) {
  if (target.address && pointer.has(ForeignType::ReadsAsText)) return makeString(target.address);
  const bool isReadOnly = pointer.has(ForeignType::ConstElement) && target.storage == False;
  return Pointer::make(*pointer.element, isReadOnly ? Spot::readOnly(target.address) : target);
}

Spot toRecord(const ForeignType& type, Value value) {
  if (!value.is(TrefoilCPointerType) || !areCompatible(Pointer(value).type(), type))
    refuse("not a %s:", type, value);
  const Spot spot = Pointer(value).spot();
  if (!spot.hasRoom(type.size)) refuse("the memory ends before a whole %s:", type, value);
  return spot;
}

Value load(const ForeignType& type, Spot from) {
  switch (type.kind) {
  case Bool:
  case Integer: {
    const unsigned unused = 64 - 8 * type.size;
    uint64_t bits = 0;
    std::memcpy(&bits, from.address, type.size);
    return fromInteger(type,
                       type.has(ForeignType::Signed) ? static_cast<int64_t>(bits << unused) >> unused : bits);
  }
  case Real:
    return makeFlonum(type.size == sizeof(float)    ? read<float>(from.address)
                      : type.size == sizeof(double) ? read<double>(from.address)
                                                    : static_cast<double>(read<long double>(from.address)));
  case TypeKind::Pointer:
    from.catchUp();
    return fromPointer(type, spotWithin(from.kept(), read<char*>(from.address)));
  case Array: return Pointer::make(*type.element, from);
  case Record: return Pointer::make(type, from);
  default: refuse("Scheme has no values of the type", type, asValue(type));
  }
}

void storeAs(const ForeignType& type, Spot to, Value value) {
  switch (type.kind) {
  case Bool:
  case Integer: {
    const uint64_t bits = toInteger(type, value);
    return (void)std::memcpy(to.address, &bits, type.size);
  }
  case Real: {
    const double real = toReal(type, value);
    if (type.size == sizeof(float)) return write(to.address, static_cast<float>(real));
    return type.size == sizeof(double) ? write(to.address, real) : write<long double>(to.address, real);
  }
  case TypeKind::Pointer: {
    const Value holder = toHolder(type, value);
    pin(holder);
    to.catchUp();
    to.keep(holder);
    return write(to.address, spotOf(holder).address);
  }
  case Array: return storeArray(type, to, value);
  case Record: return copyMemory(to, toRecord(type, value), type.size);
  default: refuse("Scheme has no values of the type", type, asValue(type));
  }
}

Value loadCopy(const ForeignType& type, void* from) {
  if (type.is(Void)) return Unspecified;
  if (type.is(TypeKind::Pointer)) return fromPointer(type, {read<char*>(from)});
  if (!type.is(Record)) return load(type, {static_cast<char*>(from)});
  const Value copy = Pointer::makeOwner(type, 1);
  std::memcpy(spotOf(copy).address, from, type.size);
  return copy;
}

Value storeForCall(const ForeignType& type, void* to, Value value) {
  if (type.is(TypeKind::Pointer)) {
    const Value holder = toHolder(type, value);
    pin(holder);
    write(to, spotOf(holder).address);
    return holder;
  }
  if (type.is(Record))
    std::memcpy(to, toRecord(type, value).address, type.size);
  else if (!type.is(Void))
    storeAs(type, {static_cast<char*>(to)}, value);
  return type.is(Record) ? value : False;
}

} // namespace trefoil::runtime
