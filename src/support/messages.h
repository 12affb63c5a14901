#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

TREFOIL_NOTE(ExpandedFromMacro, "expanded from macro '%0'", llvm::StringRef);
TREFOIL_ERROR(TooManyErrors, "stopping after %0 errors", unsigned);
TREFOIL_WARNING(UnknownWarning, "unknown-warning-option", "unknown warning option '-W%0'", llvm::StringRef);
TREFOIL_NOTE(NearestWarning, "the nearest name is '-W%0'", llvm::StringRef);
TREFOIL_ERROR(CannotRead, "cannot read '%0': %1", llvm::StringRef, std::error_code);
TREFOIL_ERROR(CannotWrite, "cannot write '%0': %1", llvm::StringRef, std::error_code);
TREFOIL_ERROR(CannotReserveStack, "cannot reserve %0 MiB of address space for the compiler's stack: %1",
              size_t, std::error_code);

} // namespace trefoil::msg
