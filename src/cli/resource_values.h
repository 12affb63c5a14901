#pragma once

// The options and variables that say which cores and which cache a build may use.

#include "support/resources.h"

#include <llvm/Option/ArgList.h>

namespace trefoil::cli {

llvm::Error readResourceOptions(const llvm::opt::ArgList& arguments, bool cachesByDefault,
                                ResourceOptions& resources);

/// Leaves `limit` as it is unless TREFOIL_CACHE_SIZE is set.
llvm::Error readCacheLimit(uint64_t& limit);

} // namespace trefoil::cli
