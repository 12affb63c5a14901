#pragma once

#include "kaleidoscope/tree/tree.h"

namespace trefoil::kaleidoscope {

/// Prints a line of C that declares the function, or a comment that says why C cannot call it.
void printCDeclaration(const Prototype& prototype, llvm::raw_ostream& out);

} // namespace trefoil::kaleidoscope
