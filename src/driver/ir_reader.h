#pragma once

#include "ir/language.h"

namespace trefoil {

/// Reads and verifies LLVM IR, as text or as bitcode. Null after an error.
std::unique_ptr<llvm::Module> readIr(const SourceText& text, const Target& target, llvm::LLVMContext& context,
                                     Diagnostics& diagnostics);

/// Runs LLVM's verifier on a module that a front end made from `text`, and reports what it finds.
void verifyIr(const llvm::Module& module, const SourceText& text, Diagnostics& diagnostics);

} // namespace trefoil
