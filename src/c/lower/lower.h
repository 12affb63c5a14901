#pragma once

#include "c/environment.h"
#include "c/tree/decl.h"

namespace trefoil::c {

/// Makes the module for a translation unit that has no errors.
std::unique_ptr<llvm::Module> lower(const TranslationUnit& unit, Environment& env, llvm::StringRef sourcePath,
                                    llvm::LLVMContext& context, VariableStorage storage);

} // namespace trefoil::c
