#pragma once

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// LLVM unrolls a multiplication, which beyond this many bits takes long to compile and makes much code.
inline constexpr unsigned MaxUnrolledProductWidth = 512;

/// Long multiplication, as loops over words. It wraps, so it serves for either sign.
llvm::Value* multiplyInLoops(FunctionLowering& state, llvm::Value* left, llvm::Value* right);

} // namespace trefoil::c
