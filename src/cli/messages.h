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
TREFOIL_ERROR(InternalError, "this is a fault in Trefoil, not in your program: %0%1", llvm::StringRef,
              llvm::StringRef);
TREFOIL_ERROR(OutOfStack, "out of memory for the stack%0", llvm::StringRef);
TREFOIL_ERROR(BadJobCount, "'-j' needs a number of threads from 1 up, not '%0'", llvm::StringRef);
TREFOIL_ERROR(BadCacheWish, "TREFOIL_CACHE must be 0 or 1, not '%0'", llvm::StringRef);
TREFOIL_ERROR(BadCacheSize, "TREFOIL_CACHE_SIZE must be a size such as 500M or 2G, not '%0'",
              llvm::StringRef);
TREFOIL_ERROR(UnknownCacheAction, "'trefoil cache' takes 'clear' or nothing, not '%0'", llvm::StringRef);
TREFOIL_ERROR(UnusableCache,
              "there is no cache: '%0' must be a folder of yours that nobody else can write to",
              llvm::StringRef);

} // namespace trefoil::msg
