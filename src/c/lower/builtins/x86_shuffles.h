#pragma once

#include "c/lower/builtins/call.h"
#include "c/tree/x86_builtins.h"

namespace trefoil::c {

/// An instruction that only moves lanes becomes a generic shuffle, which the optimiser can see through.
llvm::Value* emitX86Shuffle(const BuiltinEmission& out, X86Operation operation);

} // namespace trefoil::c
