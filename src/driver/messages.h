#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

// Requests that make no sense.
TREFOIL_ERROR(NoInputs, "no input files");
TREFOIL_ERROR(UnknownLanguage, "unknown language '%0'; the choices are: %1", llvm::StringRef,
              llvm::StringRef);
TREFOIL_ERROR(UnknownStandard, "unknown standard '%0'%1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(UnknownFileType, "cannot tell the language of '%0'; name it with -x", llvm::StringRef);
TREFOIL_ERROR(OtherLanguage, "'%0' is C++ or Objective-C, which Trefoil does not compile", llvm::StringRef);
TREFOIL_ERROR(HeaderIsNotCode, "'%0' is a header, which cannot be linked or run", llvm::StringRef);
TREFOIL_ERROR(ForeignPrecompiledHeader, "'%0' is not a precompiled header that Trefoil made",
              llvm::StringRef);
TREFOIL_ERROR(OptionsNotForLanguage,
              "cannot compile '%0': the options for hardening, instrumentation and conventions do not apply "
              "to the language '%1'",
              llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NotForMake, "cannot name '%0' in a rule for make, because it has a line break",
              llvm::StringRef);
TREFOIL_ERROR(StaticSanitizer, "'-fsanitize=address' cannot be linked statically");
TREFOIL_ERROR(NoCompilerRuntime, "cannot find '%0', which is part of LLVM's compiler-rt", llvm::StringRef);
TREFOIL_ERROR(NoSuchStage, "'%0' has no stage '%1'", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(OneOutputForMany, "-o names one file, but each of the %0 inputs makes its own", size_t);
TREFOIL_ERROR(SharedOutput, "'%0' and '%1' would both be written to '%2'", llvm::StringRef, llvm::StringRef,
              llvm::StringRef);
TREFOIL_ERROR(UnsupportedTarget,
              "cannot compile '%0' for '%1': the language '%2' does not support that target", llvm::StringRef,
              llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(CannotRunTarget, "code for '%0' cannot run on this machine; use 'build'", llvm::StringRef);
TREFOIL_ERROR(CannotLinkTarget,
              "cannot link for '%0'; make objects with -c, and give them to that system's linker",
              llvm::StringRef);
TREFOIL_ERROR(
    NeedsJit,
    "'%0' uses eval or load, which need the compiler itself at run time, and that does not run on %1",
    llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NeedsSharedRuntime, "cannot link '%0' with -static: it evaluates code, which takes '%1'",
              llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NoSharedLibrary, "cannot link '%0' with -shared: Scheme code can only become an executable",
              llvm::StringRef);
TREFOIL_ERROR(OnlyLibraries, "'%0' only defines libraries; name the program that imports them",
              llvm::StringRef);
TREFOIL_ERROR(TwoPrograms, "'%0' and '%1' are both programs; name one, and let it include or import the rest",
              llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NothingToDeclare, "--header needs a Kaleidoscope or Scheme source");
TREFOIL_ERROR(ImportDefinesAgain, "the imported file '%0' defines '%1', which the program has already",
              llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(HeaderIsOutput, "'%0' cannot be both the header and the output", llvm::StringRef);
TREFOIL_WARNING(UnusedLinkerInput, "unused-command-line-argument",
                "'%0' is not used, because nothing is linked", llvm::StringRef);

TREFOIL_ERROR(OutputIsInput, "will not write '%0', because it is the input '%1'", llvm::StringRef,
              llvm::StringRef);

TREFOIL_ERROR(OutputIsSource, "will not replace '%0', which is named like a source file", llvm::StringRef);

TREFOIL_ERROR(NothingToMap, "there is no function '%0' in '%1' to map", llvm::StringRef, llvm::StringRef);

// LLVM IR.
TREFOIL_ERROR(InvalidIr, "invalid IR: %0", llvm::StringRef);
TREFOIL_NOTE(IrInvolved, "this concerns: %0", llvm::StringRef);
TREFOIL_ERROR(ForeignIr, "this IR is for '%0', but the target is '%1'", llvm::StringRef, llvm::StringRef);

} // namespace trefoil::msg
