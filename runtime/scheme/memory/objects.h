#pragma once

// Objects as the collector sees them: by the address of their first word, which tells what they are.

#include "scheme/runtime.h"

#include <span>

namespace trefoil::runtime {

using datum::WordSize;
using Slots = std::span<Value>;

/// The start of a Kind::Frames: a copy of the stack from one frame record up to just before another.
struct Frames {
  Header header;
  Value parent;  ///< The Frames that go on at `end()`, or False.
  char* address; ///< Where on the stack the copy belongs.

  static constexpr size_t FixedLength = 2;

  static Frames& of(Value frames) { return *reinterpret_cast<Frames*>(frames.words()); }
  Slots words() { return {reinterpret_cast<Value*>(this + 1), header.length() - FixedLength}; }
  char* end() { return address + words().size_bytes(); }
  char* copyOf(const void* onStack) {
    return reinterpret_cast<char*>(this + 1) + (static_cast<const char*>(onStack) - address);
  }
};

inline bool isPairAt(const Value* object) { return !Header::isHeader(object->bits); }
inline Kind kindAt(const Value* object) { return Header{object->bits}.kind(); }

inline Tag tagOf(const Value* object) {
  if (isPairAt(object)) return Tag::Pair;
  if (kindAt(object) == Kind::Vector) return Tag::Vector;
  return kindAt(object) == Kind::Procedure ? Tag::Procedure : Tag::Object;
}

/// Words are counted from the start of the object. Those from `firstSlot` to `slotEnd` hold values.
struct Shape {
  size_t wordCount;
  size_t firstSlot;
  size_t slotEnd;

  Slots slotsOf(Value* object) const { return {object + firstSlot, object + slotEnd}; }
};

[[gnu::always_inline]] inline Shape shapeOf(const Value* object) {
  if (isPairAt(object)) return {2, 0, 2};
  const Header header{object->bits};
  const Kind kind = header.kind();
  if (kind < Kind::Record)
    return {1 + header.length(), size_t{1} + (kind == Kind::Procedure), 1 + header.length()};
  if (kind == Kind::Record) {
    const size_t wordCount = 1 + Value::pointer(object, Tag::Object).recordType().header.length();
    return {wordCount, 1, wordCount};
  }
  const bool hasOneSlot = kind == Kind::Frames || kind == Kind::WidenedString;
  return {datum::objectSize(kind, header.length()) / WordSize, 1, size_t{1} + hasOneSlot};
}

/// What an object refers to mostly lies near it, but in an order that the processor does not foresee.
[[gnu::always_inline]] inline void prefetchAround(const Value* object) {
  constexpr ptrdiff_t Distance = 2048 / WordSize;
  __builtin_prefetch(object - Distance);
  __builtin_prefetch(object + Distance);
}

/// What freed and fresh memory holds under TREFOIL_COLLECT=always: a pair at an address that cannot exist.
inline constexpr Value Poison{0xdeaddeaddeaddea1};

} // namespace trefoil::runtime
