// A major collection marks all that is alive, and the lines that it lies in. Nothing moves.

#include "scheme/memory/collections.h"
#include "scheme/memory/marking.h"
#include "scheme/memory/old_space.h"
#include "scheme/memory/roots.h"

#include <algorithm>

namespace trefoil::runtime {
namespace {

void finalizeOld() {
  WorkList<Watched>& list = roots.oldWatched;
  static WorkList<Watched> dead;
  size_t keptCount = 0;
  for (const Watched watched : list) {
    if (!heap.contains(watched.object) || heap.marks.has(heap.offsetOf(watched.object)))
      list[keptCount++] = watched;
    else
      dead.push(watched);
  }
  list.truncate(keptCount);
  for (const Watched& watched : dead) watched.finalize(watched.object);
  dead.clear();
}

} // namespace

size_t collectOld(Slots stack) {
  forgetLines();
  markAmbiguousLater(stack);
  markAmbiguousLater(roots.outerStack);
  markAmbiguousLater(roots.heldArguments());
  std::ranges::for_each(roots.variables, markLater);
  std::ranges::for_each(roots.constants, markLater);
  markReachable(Scope::All);
  finalizeOld();
  return sweepOldSpace();
}

} // namespace trefoil::runtime
