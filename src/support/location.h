#pragma once

#include <cstdint>

namespace trefoil {

/// A byte of a source file, or of one expansion of a macro. SourceManager turns it into a line and column.
struct Location {
  static constexpr uint32_t FirstInMacro = uint32_t{1} << 31;

  uint32_t raw = 0;

  bool isValid() const { return raw != 0; }
  bool isInMacro() const { return raw >= FirstInMacro; }
  Location operator+(uint32_t bytes) const { return {raw + bytes}; }
  bool operator==(const Location&) const = default;
};

/// The text from `begin` up to, but not including, `end`.
struct SourceRange {
  Location begin;
  Location end;
};

/// What a diagnostic marks: a caret, and the text to underline.
struct Mark {
  Location caret;
  SourceRange range;

  Mark() = default;
  Mark(Location at) : caret(at), range{at, at} {}
  Mark(SourceRange text) : caret(text.begin), range(text) {}
  Mark(Location at, SourceRange text) : caret(at), range(text) {}
};

} // namespace trefoil
