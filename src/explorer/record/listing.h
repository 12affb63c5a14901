#pragma once

// What a pane shows: lines of text that know where in the source they came from.

#include "explorer/record/source_map.h"

#include <string>

namespace trefoil::explorer {

/// From `offset` on, the text has this origin.
struct Cut {
  uint32_t offset;
  OriginId origin;
};

struct Line {
  enum class Kind : uint8_t {
    Plain,
    Folded, ///< Not the user's, or not code: hidden until it is asked for.
    Moved,  ///< By the scheduler.
  };

  std::string text;
  OriginId origin = NoOrigin; ///< Up to the first cut.
  Kind kind = Kind::Plain;
  std::vector<Cut> cuts;
};

/// Between basic blocks, which are counted from 0.
struct Edge {
  uint32_t from;
  uint32_t to;
  std::string label;
  bool isBack;
};

struct FunctionLines {
  std::string symbol;
  size_t begin;
  size_t end;
  std::vector<Edge> edges; ///< Only for LLVM IR.
};

struct Listing {
  std::vector<Line> lines;
  std::vector<FunctionLines> functions; ///< Only the user's own.

  /// Adds a function, and a blank line after it. One that is not the user's is folded.
  void addFunction(llvm::StringRef symbol, std::vector<Line> code, bool isOwn);
};

/// A part of a text with one origin.
struct Piece {
  uint32_t begin;
  uint32_t end;
  OriginId origin;
};

/// Where the origin changes, if each byte has that of the innermost piece around it. Of two pieces with the
/// same bounds, the earlier is the inner.
std::vector<Cut> cutsOf(llvm::ArrayRef<Piece> pieces);

/// Splits a text into lines, and folds each stretch that came from system headers.
Listing listText(llvm::StringRef text, llvm::ArrayRef<Cut> cuts);

} // namespace trefoil::explorer
