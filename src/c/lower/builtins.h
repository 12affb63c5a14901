#pragma once

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// Generates the code for a builtin, or for one of the library functions that are treated as builtins.
/// Nothing if an ordinary call is to be made. An aggregate result goes to `destination`.
std::optional<llvm::Value*> emitKnownCall(FunctionLowering& state, const CallExpr& call,
                                          const Function& callee, ir::Address destination);

} // namespace trefoil::c
