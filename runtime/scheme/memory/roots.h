#pragma once

// What keeps objects alive, besides the stack.

#include "scheme/memory/objects.h"
#include "scheme/memory/work_list.h"

namespace trefoil::runtime {

struct Watched {
  Value object;
  void (*finalize)(Value);
};

struct Roots {
  WorkList<Slots> variables; ///< Written without the barrier.
  WorkList<Slots> constants; ///< Written through it. Their words include headers.
  /// So many of Machine::arguments count as if they were on the stack.
  size_t heldArgumentCount = 0;
  /// While C calls Scheme: the stack beyond the end of the current level (control/levels.h).
  Slots outerStack;

  /// These keep nothing alive.
  WorkList<Watched> youngWatched;
  WorkList<Watched> oldWatched;

  Slots heldArguments() const { return {trefoilMachine.arguments, heldArgumentCount}; }
};

extern Roots roots;

} // namespace trefoil::runtime
