#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

TREFOIL_ERROR(NoSuchFunction, "'%0' defines no function '%1'%2", llvm::StringRef, llvm::StringRef,
              llvm::StringRef);
TREFOIL_ERROR(FunctionIsGone, "'%0' has no code of its own at this stage: it was inlined, or nothing uses it",
              llvm::StringRef);
TREFOIL_ERROR(FunctionInAssembly, "cannot pick a function out of '%0', which is assembly", llvm::StringRef);
TREFOIL_ERROR(NothingToExplore,
              "cannot explore '%0', since only C, Scheme and Kaleidoscope have stages to show",
              llvm::StringRef);

} // namespace trefoil::msg
