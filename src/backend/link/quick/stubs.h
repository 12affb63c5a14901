#pragma once

#include "backend/link/quick/layout.h"

namespace trefoil::quick {

/// The psABI's procedure linkage table. A call of a library's function goes to a stub, which jumps through a
/// slot. At first that leads back into the stub, and on to the loader, which fills the slot in.
class Stubs {
public:
  void need(Symbol& function);
  void addTo(Layout& layout, bool bindsAtStart);
  uint64_t addressFor(const Symbol& function) const;
  /// The functions must have their numbers among the imports.
  void write(char* image, const OutputSection& directory) const;

  OutputSection* relocations = nullptr; ///< Null if there are no stubs.

private:
  std::vector<const Symbol*> functions_;
  OutputSection* code_ = nullptr;
  OutputSection* slots_ = nullptr;
};

} // namespace trefoil::quick
