#pragma once

#include "backend/emit.h"

namespace llvm {
class Module;
} // namespace llvm

namespace trefoil {

/// Runs LLVM's standard pipeline, tuned as clang tunes it. At -O0 that is only what the module cannot be
/// compiled without, which is usually nothing. A module with the PreoptimizedFlag gets a short pipeline.
void optimize(llvm::Module& module, CodeGenerator& generator);

/// Finds what no part of the module could find alone, and writes it into the IR: constants, the effects of
/// functions, quicker calling conventions, and what is dead.
void prepareForSplitting(llvm::Module& module, CodeGenerator& generator);

} // namespace trefoil
