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
TREFOIL_ERROR(EmitLlvmAlone, "'-emit-llvm' needs '-S' or '-c'");
TREFOIL_ERROR(LlvmGaveUp, "LLVM cannot go on: %0", llvm::StringRef);

} // namespace trefoil::msg
