#pragma once

#include "driver/request.h"

namespace llvm::opt {
class ArgList;
} // namespace llvm::opt

namespace trefoil::cli {

/// Sets Request::code and Request::emit: the -O, -g and most -f and -m options.
llvm::Error readCodeOptions(const llvm::opt::ArgList& arguments, const llvm::Triple& triple,
                            Request& request);

} // namespace trefoil::cli
