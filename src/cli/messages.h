#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

TREFOIL_ERROR(NoCommand, "no command given; 'trefoil --help' lists them");
TREFOIL_ERROR(UnknownCommand, "unknown command '%0'%1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(UnknownStage, "'show' needs a stage first, not '%0'; the choices are: %1", llvm::StringRef,
              llvm::StringRef);
TREFOIL_ERROR(UnknownOption, "unknown option '%0'%1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(MissingValue, "'%0' needs a value", llvm::StringRef);
TREFOIL_ERROR(InvalidValue, "invalid value in '%0'; the choices are: %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(OptionConflict, "'%0' cannot be used with '%1'", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(OptionNeeds, "'%0' needs %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(ValueNotOfForm, "the value in '%0' must be %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(UnsupportedSanitizer, "the sanitizer '%0' is not supported; only 'address' is",
              llvm::StringRef);
TREFOIL_ERROR(BadResponseFile, "cannot take arguments from '%0': %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NoRuntime, "there is no runtime library for '%0'", llvm::StringRef);
TREFOIL_ERROR(LlvmGaveUp, "LLVM cannot go on: %0", llvm::StringRef);

} // namespace trefoil::msg
