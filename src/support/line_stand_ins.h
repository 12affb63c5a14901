#pragma once

// An edit shifts all later lines, and with debug information that would change the IR of all later functions.
// So the IR has stand-ins, which count from the nearest line above that begins a definition, and the true
// numbers are put into the object.

#include "support/source_manager.h"

#include <llvm/ADT/DenseMap.h>

namespace trefoil {

class LineStandIns {
public:
  /// DWARF gives such a number four bytes, which any true one fits into.
  static constexpr uint32_t First = 1 << 24;

  uint32_t standInFor(SourceManager& sources, Location location, const Position& position);
  uint32_t lineOf(uint32_t standIn) const { return lines_.lookup_or(standIn, standIn); }

private:
  struct Anchor {
    uint32_t offset;
    uint32_t hash;
    uint32_t line = 0; ///< Counted when it is first needed.
  };

  static std::vector<Anchor> anchorsOf(const SourceFile& file);

  llvm::DenseMap<const SourceFile*, std::vector<Anchor>> anchors_;
  llvm::DenseMap<uint32_t, uint32_t> lines_;
};

} // namespace trefoil
