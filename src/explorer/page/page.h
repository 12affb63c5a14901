#pragma once

#include "explorer/page/exploration.h"

namespace trefoil::explorer {

/// Writes the HTML file. It opens at the function with the index `chosen`, if there is one.
void writePage(const Exploration& exploration, llvm::ArrayRef<Diagnostic> diagnostics, ptrdiff_t chosen,
               const Subject& subject, llvm::raw_ostream& out);

} // namespace trefoil::explorer
