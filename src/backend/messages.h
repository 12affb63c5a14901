#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

// The code generator.
TREFOIL_ERROR(AssemblyError, "in assembly: %0", llvm::StringRef);
TREFOIL_WARNING(AssemblyWarning, "inline-asm", "in assembly: %0", llvm::StringRef);
TREFOIL_ERROR(CodeGeneratorError, "cannot generate code: %0", llvm::StringRef);
TREFOIL_WARNING(CodeGeneratorWarning, "backend", "while generating code: %0", llvm::StringRef);

// The system linker.
TREFOIL_ERROR(LinkerNotFound, "cannot find the linker '%0'", llvm::StringRef);
TREFOIL_ERROR(LinkerDidNotFinish, "the linker '%0' did not finish: %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(LinkFailed, "linking failed");
TREFOIL_WARNING(LinkerWarned, "linker", "the linker has warnings");
TREFOIL_NOTE(LinkerSaid, "%0", llvm::StringRef);
TREFOIL_ERROR(NoTemporaryFolder, "cannot make a temporary folder in '%0', which TMPDIR sets: %1",
              llvm::StringRef, std::error_code);

// The JIT.
TREFOIL_ERROR(LibraryNotFound, "cannot find the library '-l%0'", llvm::StringRef);
TREFOIL_ERROR(CannotLoad, "cannot load '%0': %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NotLoadable, "'%0' is not an object file, an archive or a shared library", llvm::StringRef);
TREFOIL_ERROR(UndefinedSymbol, "undefined symbol '%0'%1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NotGranted, "undefined symbol '%0': the host has not granted it", llvm::StringRef);
TREFOIL_ERROR(DuplicateSymbol, "'%0' is defined again in '%1'", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NoMain, "the program has no 'main' function");
TREFOIL_ERROR(NativeThreadLocal,
              "'run' cannot load the thread-local '%0' of '%1'; give it the source, or use 'build'",
              llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(IndirectFunction, "'run' cannot load the indirect function '%0' of '%1'; use 'build'",
              llvm::StringRef, llvm::StringRef);

} // namespace trefoil::msg
