#pragma once

// Reads the assembly that LLVM prints.

#include "explorer/record/origin_lines.h"

namespace trefoil::explorer {

/// A function's code, or what lies between two functions, which has no symbol.
struct AssemblyPart {
  llvm::StringRef symbol;
  llvm::StringRef text;
};

std::vector<AssemblyPart> splitAssembly(llvm::StringRef text);

/// Leaves out what is only for debuggers and unwinders, and folds what is not in the user's functions.
Listing listAssembly(llvm::StringRef text, const OwnFunctions& own);

/// Lays an instruction or a directive out with spaces, where LLVM has tabs.
std::string alignInstruction(llvm::StringRef text);

} // namespace trefoil::explorer
