#pragma once

#include "scheme/control/errors.h"
#include "scheme/memory/heap.h"

namespace trefoil::runtime {

inline std::string_view contentsOf(Value bytevector) {
  return {reinterpret_cast<const char*>(bytevector.bytes()), bytevector.length()};
}

/// Raises an error for anything but a bytevector.
inline std::string_view expectBytes(std::string_view who, Value value) {
  if (!value.is(Kind::Bytevector)) raiseWrongType(who, "a bytevector", value);
  return contentsOf(value);
}

/// It begins with `contents`, which may lie in the heap.
inline Value makeBytevector(size_t length, std::string_view contents) {
  const Value bytevector = makeObject(Kind::Bytevector, length);
  std::ranges::copy(contents, reinterpret_cast<char*>(bytevector.bytes()));
  return bytevector;
}

} // namespace trefoil::runtime
