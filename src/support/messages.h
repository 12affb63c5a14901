#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

TREFOIL_NOTE(ExpandedFromMacro, "expanded from macro '%0'", llvm::StringRef);
TREFOIL_ERROR(TooManyErrors, "stopping after %0 errors", unsigned);

} // namespace trefoil::msg
