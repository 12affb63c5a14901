#pragma once

// Under -fexceptions, the cleanups of variables also run when an exception or a thread's cancellation passes
// through their function.

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// Records that the first `depth` cleanups are due if this call unwinds.
void noteUnwindingCall(FunctionLowering& state, llvm::CallInst& call, size_t depth);

/// Gives those calls their landing pads. The function must be otherwise finished.
void finishUnwinding(FunctionLowering& state);

} // namespace trefoil::c
