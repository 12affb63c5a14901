#pragma once

#include "support/diagnostics.h"

namespace trefoil::foreign::msg {

TREFOIL_ERROR(ImportNotFound, "cannot find '%0' beside this file, or in a folder given with -I",
              llvm::StringRef);

} // namespace trefoil::foreign::msg
