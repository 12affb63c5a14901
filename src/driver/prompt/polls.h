#pragma once

#include "driver/prompt/host.h"

namespace llvm {
class Constant;
class LLVMContext;
class Module;
} // namespace llvm

namespace trefoil::prompt {

/// Whether any function has a loop.
bool hasLoop(const llvm::Module& module);

/// Before the optimiser: makes a null pointer, a division by zero or too large a frame stop the program,
/// where it might have given some value.
void keepFaults(llvm::Module& module, const Exits& exits);

/// After the optimiser, which so neither removes a poll nor is hindered by one: lets every loop and
/// recursion be stopped.
void addPolls(llvm::Module& module, const Exits& exits);

/// A pointer to something in this process.
llvm::Constant* fixedAddress(llvm::LLVMContext& context, const void* address);

} // namespace trefoil::prompt
