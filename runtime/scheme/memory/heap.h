#pragma once

// The heap, as the rest of the runtime sees it.

#include "scheme/runtime.h"

#include <algorithm>
#include <initializer_list>

namespace trefoil::runtime {

void* allocateSlowly(size_t size);

/// Room for one object, which must be filled in before the next allocation. Until then, stores into it need
/// no barrier. Ends the program if the heap's limit does not allow it.
inline void* allocate(size_t size) {
  char* object = trefoilMachine.allocationPointer;
  const uintptr_t end = reinterpret_cast<uintptr_t>(object) + size;
  if (size >= datum::MaxInlineAllocation || (end & datum::RoomMask) == 0) [[unlikely]]
    return allocateSlowly(size);
  trefoilMachine.allocationPointer = object + size;
  return object;
}

/// The most elements that an object may have. Its size in bytes cannot overflow.
inline constexpr size_t MaxLength = size_t{1} << 40;

/// An object with its header and nothing else filled in.
inline Value makeObject(Kind kind, size_t length, uint64_t flags = 0) {
  auto* words = static_cast<Value*>(allocate(datum::objectSize(kind, length)));
  words->bits = Header::of(kind, length, flags).bits;
  return Value::pointer(words, kind == Kind::Vector ? Tag::Vector : Tag::Object);
}

inline Value makeObject(Kind kind, std::initializer_list<Value> fields) {
  const Value object = makeObject(kind, fields.size());
  std::ranges::copy(fields, &object.field(0));
  return object;
}

inline Value makeRecord(const RecordType& type, std::initializer_list<Value> fields) {
  auto* words = static_cast<Value*>(allocate(datum::WordSize * (1 + fields.size())));
  words->bits = Value::headerFor(type).bits;
  std::ranges::copy(fields, words + 1);
  return Value::pointer(words, Tag::Object);
}

inline Value cons(Value car, Value cdr) {
  auto* words = static_cast<Value*>(allocate(2 * datum::WordSize));
  words[0] = car;
  words[1] = cdr;
  return Value::pointer(words, Tag::Pair);
}

inline Value makeVector(size_t length, Value fill) {
  const Value vector = makeObject(Kind::Vector, length);
  std::fill_n(&vector.field(0), length, fill);
  return vector;
}

inline Value makeFlonum(double number) {
  const Value immediate = Value::immediateFlonum(number);
  if (immediate.isImmediateFlonum()) [[likely]]
    return immediate;
  return makeObject(Kind::Flonum, {Value{std::bit_cast<uint64_t>(number)}});
}

/// May also say yes for a static object.
inline bool mayBeYoung(Value value) {
  return value.isPointer() &&
         (trefoilMachine.blockStates[(value.bits >> datum::BlockShift) % datum::MaxBlockCount] &
          datum::YoungBit);
}

void remember(Value* slot);

/// The write barrier: the way to change a value inside an object.
inline void store(Value& slot, Value value) {
  slot = value;
  if (mayBeYoung(value)) remember(&slot);
}

/// The barrier for many slots of one object, after they have been written.
void rememberAll(Value* slots, size_t count);

/// Keeps an object in place up to here. A loop that allocates while it steps through an object needs this
/// after it, since the C++ compiler may keep only a pointer past the end.
inline void keepAlive(Value object) { asm volatile("" : : "r"(object.bits)); }

/// Makes sure that the object never moves, so that its address can serve as its hash. It can still be freed.
void pin(Value object);

/// A slot outside the heap that holds its value alive for ever, and needs no barrier.
Value* makeRoot(Value initial);

/// Calls `finalize` once a collection finds the object unreachable. It can still read the object and what
/// that refers to, but must not allocate, raise or keep anything.
void watch(Value object, void (*finalize)(Value));
void unwatch(Value object);
/// `visit` must not allocate.
void forEachWatched(void (*visit)(Value));

/// Collects the whole heap.
void collectGarbage();

/// Ends the program, as an allocation would, unless the heap's limit allows `size` more bytes. For those who
/// are about to ask another allocator for that much.
void demandRoom(size_t size);
/// For those who have to free something before they end the program.
size_t heapLimit();
[[noreturn]] void reportHeapLimit();

} // namespace trefoil::runtime
