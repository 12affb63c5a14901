#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

TREFOIL_ERROR(UnknownProcessor, "unknown processor '%0'%1", llvm::StringRef, llvm::StringRef);

} // namespace trefoil::msg
