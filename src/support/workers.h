#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace trefoil {

/// Calls `job` with each index below `count`, on all cores and on stacks of `stackSize` bytes whose pages
/// cost nothing until they are touched. No thread is left afterwards, and a single job starts none.
llvm::Error runJobs(size_t count, size_t stackSize, llvm::function_ref<void(size_t)> job);

} // namespace trefoil
