#pragma once

// Small facts about source text that both the lexer and the code that skips text need.

#include "support/byte_vector.h"

namespace trefoil::c {

inline bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v'; }

/// If a backslash-newline begins at `text`, the byte after it; otherwise null. Blanks may lie between.
inline const char* afterSplice(const char* text) {
  if (*text != '\\') return nullptr;
  do ++text;
  while (isBlank(*text));
  return *text == '\n' ? text + 1 : nullptr;
}

inline const char* skipSplices(const char* text) {
  while (const char* after = afterSplice(text)) text = after;
  return text;
}

/// If a backslash joins the line that ends at `newline` to the next, that backslash; otherwise null.
inline const char* spliceEndingAt(const char* newline, const char* textBegin) {
  while (newline != textBegin && isBlank(newline[-1])) --newline;
  return newline != textBegin && newline[-1] == '\\' ? newline - 1 : nullptr;
}

inline const char* skipAsciiNameCharacters(const char* text) {
  return findByte(text, [](ByteVector bytes) {
    const ByteVector lower = bytes | 0x20;
    return ~(((lower >= 'a') & (lower <= 'z')) | ((bytes >= '0') & (bytes <= '9')) | (bytes == '_'));
  });
}

} // namespace trefoil::c
