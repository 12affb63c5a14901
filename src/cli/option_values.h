#pragma once

#include "cli/command_line.h"

namespace llvm::opt {
class ArgList;
} // namespace llvm::opt

namespace trefoil::cli {

/// Sets all that the options mean alike under every command. The request must have its goal and its
/// default optimisation level already.
llvm::Error readOptions(const llvm::opt::ArgList& arguments, Request& request);

llvm::Error readConsoleOptions(const llvm::opt::ArgList& arguments, ConsoleOptions& console);

} // namespace trefoil::cli
