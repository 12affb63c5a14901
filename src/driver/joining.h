#pragma once

// Makes one module of a program's sources, so that the optimiser can inline across them.

#include "driver/compile.h"

namespace trefoil {

/// Whether the request gains from it, and cannot tell the difference.
bool wantsJoining(const Request& request, llvm::ArrayRef<Source> sources);

/// Replaces the first of those that hold bitcode by the object of them all, and empties the others. Returns
/// false, and changes nothing, if there is anything to report, such as a name that is defined twice: that is
/// better said of each source alone.
bool join(llvm::MutableArrayRef<Compiled> compiled, const Request& request, const Target& target,
          Resources& resources);

} // namespace trefoil
