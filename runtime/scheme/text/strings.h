#pragma once

#include "scheme/control/errors.h"
#include "scheme/text/characters.h"

#include <string>

namespace trefoil::runtime {

/// Bytes that are not UTF-8 become U+FFFD.
Value makeString(std::string_view utf8);
std::string toUtf8(Value string);
void appendUtf8(std::string& out, Characters characters);

/// A string that has yet to be filled in. `widest` is its highest character, or the union of the bits of all.
Value makeBlankString(size_t length, char32_t widest);

/// Raises an error for anything but a string.
Characters expectString(std::string_view who, Value value);

inline char32_t expectCharacter(std::string_view who, Value value) {
  if (!value.isCharacter()) [[unlikely]]
    raiseWrongType(who, "a character", value);
  return value.asCharacter();
}

// Compiled code calls these for all but a narrow string with valid operands.
TREFOIL_ENTRY Value trefoilStringRef(Value string, Value index);
TREFOIL_ENTRY Value trefoilStringSet(Value string, Value index, Value character);

/// The bounds are fixnums that have been checked.
TREFOIL_ENTRY Value trefoilStringToUtf8(Value string, Value start, Value end);

/// Never raises or allocates.
TREFOIL_ENTRY Value trefoilAreStringsEqual(Value left, Value right);

} // namespace trefoil::runtime
