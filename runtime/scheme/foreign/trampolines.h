#pragma once

// Gives a procedure an address that C can call.

#include "scheme/foreign/types.h"

namespace trefoil::runtime {

/// Good for as long as the procedure is alive, which will never move again. It leads to the type's receiver.
void* trampolineFor(Value procedure, const ForeignType& type);

/// For the receiver to call at once: whose trampoline led there. False if the procedure has been collected.
Value calledProcedure();

} // namespace trefoil::runtime
