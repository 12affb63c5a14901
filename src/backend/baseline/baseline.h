#pragma once

// The baseline code generator: from LLVM IR straight to an x86-64 ELF object, as quickly as can be.
//
// For each function, `liveness` gives every value a range, `allocation` gives it a home, and the `selectors`
// encode the instructions. It takes what Trefoil's front ends ordinarily make, and leaves any other
// definition to LLVM.

#include "backend/emit.h"

#include <llvm/ADT/SmallString.h>

namespace llvm {
class GlobalValue;
class raw_ostream;
} // namespace llvm

namespace trefoil::baseline {

/// Makes an object of these definitions and the module's own assembly, in which all of the module's symbols
/// are global. It is empty after an error.
using Fallback = llvm::function_ref<llvm::SmallString<0>(llvm::ArrayRef<const llvm::GlobalValue*>)>;

/// Writes nothing, and returns false, if the module as a whole is for LLVM.
bool emitObject(const llvm::Module& module, Relocation relocation, const EmitOptions& options,
                Fallback fallback, llvm::raw_ostream& out);

} // namespace trefoil::baseline
