#pragma once

// What the target and the options ask of every module, whatever its language.

#include "ir/language.h"

#include <llvm/IR/Attributes.h>
#include <llvm/IR/GlobalValue.h>

namespace trefoil::ir {

std::unique_ptr<llvm::Module> makeModule(llvm::LLVMContext& context, llvm::StringRef sourcePath,
                                         const Compilation& compilation);

/// The attributes that every function definition gets.
llvm::AttributeSet definitionAttributes(llvm::LLVMContext& context, const Compilation& compilation);

/// Carries out the options for C that touch declarations and single instructions, on a module that is whole.
void finishModule(llvm::Module& module, const Compilation& compilation);

/// Marks a symbol that is sure to end up in the same executable or library, so that code can reach it
/// directly. Its linkage and visibility must be set already.
void setLocality(llvm::GlobalValue& symbol, bool isDefinition, Relocation relocation);

} // namespace trefoil::ir
