#pragma once

// Runs Scheme for a call from C.
//
// C's frames have no frame records, and C may point into them, so they must never be copied. Each call from C
// therefore starts a new *level*: a stack of its own, right below the caller's, with its own end and its own
// captured frames. To the collector the levels around it are just words that may be pointers.
//
// A continuation belongs to its level. Calling it from an inner one drops C's frames, as longjmp would. Once
// its level has ended, it cannot be called.

#include "scheme/runtime.h"

namespace trefoil::runtime {

/// Calls the control library's `run-callback`. Does not return if that was abandoned.
void runLevel();

} // namespace trefoil::runtime
