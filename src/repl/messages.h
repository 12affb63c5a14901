#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

// Commands.
TREFOIL_ERROR(UnknownPromptCommand, "there is no command '%0'%1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(WrongOperand, "the command is used as '%0'", llvm::StringRef);

// Why running code was stopped.
TREFOIL_ERROR(Interrupted, "interrupted");
TREFOIL_ERROR(StackOverflow, "stack overflow: the program needs more than %0 MiB", size_t);
TREFOIL_ERROR(BadPointer, "invalid memory access at address 0x%0", llvm::StringRef);
TREFOIL_ERROR(ArithmeticFault, "division by zero, or a quotient that is too large");
TREFOIL_ERROR(Trapped, "the program reached a trap, or code whose behaviour is undefined");
TREFOIL_ERROR(Aborted, "the program aborted");
TREFOIL_ERROR(FunctionMissing, "'%0' was called, but is only declared so far", llvm::StringRef);
TREFOIL_ERROR(CannotFlush, "cannot write to a file that the program has open: %0", std::error_code);

// The terminal.
TREFOIL_WARNING(NoLineEditor, "line-editor", "lines cannot be edited: %0", llvm::StringRef);
TREFOIL_WARNING(HistoryNotSaved, "history", "cannot save the history in '%0': %1", llvm::StringRef,
                std::error_code);

} // namespace trefoil::msg
