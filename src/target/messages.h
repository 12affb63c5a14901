#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

TREFOIL_ERROR(UnknownTarget,
              "unknown target '%0'; a target looks like 'aarch64-linux-gnu', and the architectures are: %1",
              llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NoObjectFormat, "objects for '%0' are not supported", llvm::StringRef);
TREFOIL_ERROR(NoProcessorChoice, "-march and -mtune are only supported for x86-64 and AArch64, not for '%0'",
              llvm::StringRef);
TREFOIL_ERROR(OptionNotForTarget, "unknown option '%0' for %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(UnknownProcessor, "unknown processor '%0'%1", llvm::StringRef, llvm::StringRef);

} // namespace trefoil::msg
