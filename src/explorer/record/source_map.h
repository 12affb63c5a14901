#pragma once

// The user's file, and the places in it that the explorer links all output to.

#include "support/source_manager.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <tuple>

namespace trefoil::explorer {

/// An index into SourceMap::origins.
using OriginId = uint32_t;
inline constexpr OriginId NoOrigin = 0;
/// For the text of system headers.
inline constexpr OriginId SystemOrigin = 1;

/// An expression, a token or a line, in bytes from the start of the file.
struct Origin {
  uint32_t caret = 0; ///< Its operator, which is all that debug information knows of it.
  uint32_t begin = 0;
  uint32_t end = 0;
  OriginId caller = NoOrigin; ///< For code that was inlined.
};

class SourceMap {
public:
  explicit SourceMap(const SourceText& text);

  const SourceText& text() const { return text_; }
  llvm::ArrayRef<uint32_t> lineStarts() const { return lineStarts_; }
  /// From 1.
  uint32_t lineOf(uint32_t offset) const;
  /// Without its line ending. Empty if there is no such line.
  llvm::StringRef lineText(uint32_t line) const;

  /// Where a location takes effect in the file: for a macro that is its use, and for one of the user's
  /// headers the #include. Empty for system headers and Scheme's libraries.
  std::optional<uint32_t> offsetOf(Location location, SourceManager& sources) const;

  OriginId add(const Origin& origin);
  OriginId add(Mark mark, SourceManager& sources);
  /// A column of 0 stands for the whole line, and any other for the widest mark so far with that caret.
  OriginId add(uint32_t line, uint32_t column, OriginId caller = NoOrigin);

  llvm::ArrayRef<Origin> origins() const { return origins_; }
  /// The widest mark at each caret: `a + b`, and not the token `+`.
  auto expressions() const { return llvm::make_second_range(widestAtCaret_); }

private:
  OriginId addCaret(uint32_t caret, OriginId caller);
  uint32_t endOfMacroUse(uint32_t begin);

  SourceText text_;
  std::vector<uint32_t> lineStarts_{0};
  std::vector<Origin> origins_{SystemOrigin + 1};
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, uint32_t, OriginId>, OriginId> ids_;
  llvm::DenseMap<uint32_t, Origin> widestAtCaret_;
  llvm::DenseMap<uint32_t, uint32_t> macroUseEnds_;
};

} // namespace trefoil::explorer
