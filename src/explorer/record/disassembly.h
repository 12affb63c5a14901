#pragma once

// The baseline generator writes no assembly, so its code is read back from the object.

#include "explorer/record/origin_lines.h"

namespace trefoil::explorer {

/// Lists the user's functions in an x86-64 ELF object. `noteFor` may give a comment to put above one.
Listing disassemble(llvm::StringRef object, const Target& target, const OwnFunctions& own,
                    llvm::function_ref<llvm::StringRef(llvm::StringRef symbol)> noteFor);

} // namespace trefoil::explorer
