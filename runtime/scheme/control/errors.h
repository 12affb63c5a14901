#pragma once

// Raises errors that programs can catch. The message and the irritants read as one line, such as
// `car: not a pair: 5`.

#include "scheme/runtime.h"

#include <initializer_list>

namespace trefoil::runtime {

/// The control library knows these by number.
enum class ErrorKind : uint8_t { General, File, Read, ArgumentCount };

/// The message is "who: text", or the text alone if `who` is empty. Both are UTF-8.
[[noreturn]] void raiseError(std::string_view who, std::string_view text,
                             std::initializer_list<Value> irritants = {},
                             ErrorKind kind = ErrorKind::General);

/// `expected` is such as "a string".
[[noreturn]] void raiseWrongType(std::string_view who, std::string_view expected, Value value);

/// For an index that is no exact integer from `first` to `last`. If `last` is less, there is no valid index.
[[noreturn]] void raiseBadIndex(std::string_view who, Value index, int64_t first, int64_t last);

[[noreturn]] void raiseUnassigned(Value name);

inline size_t expectIndex(std::string_view who, Value index, int64_t first, int64_t last) {
  if (!index.isFixnum() || index.asFixnum() < first || index.asFixnum() > last) [[unlikely]]
    raiseBadIndex(who, index, first, last);
  return index.asFixnum();
}

/// The fields are the message, the list of irritants and the ErrorKind.
TREFOIL_ENTRY const RecordType TrefoilErrorType;

} // namespace trefoil::runtime
