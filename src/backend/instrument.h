#pragma once

// LLVM's passes that make a program watch itself. Their runtimes are linked by driver/instrumentation.h.

#include "target/code_options.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace trefoil {

/// Writes the .gcno file and adds the counters, as far as the options ask. It goes by the lines in the debug
/// information, so it must come before the optimiser.
void addCoverage(llvm::Module& module, const Instrumentation& options);

/// AddressSanitizer, for the functions that have its attribute. After the optimiser there is less to check.
void addAddressChecks(llvm::Module& module, llvm::TargetMachine& machine);

} // namespace trefoil
