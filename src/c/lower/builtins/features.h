#pragma once

// LLVM cannot generate an instruction in a function that lacks its processor feature, and stops the whole
// process if asked to. So these report it first.

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// `features` is as isMet takes it.
void requireFeatures(FunctionLowering& state, const CallExpr& call, llvm::StringRef features);

/// For a callee that has a `target` attribute and has to be inlined.
void requireFeaturesOfInlined(FunctionLowering& state, const CallExpr& call, const Function& callee);

} // namespace trefoil::c
