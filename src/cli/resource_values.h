#pragma once

// The options and variables that say which cores and which cache a build may use.

#include "support/resources.h"

#include <llvm/Option/ArgList.h>

namespace trefoil::cli {

llvm::Error readResourceOptions(const llvm::opt::ArgList& arguments, bool cachesByDefault,
                                ResourceOptions& resources);

/// Carries out `trefoil cache [clear]`, and returns what to print.
llvm::Expected<std::string> manageCache(llvm::ArrayRef<std::string> operands);

} // namespace trefoil::cli
