#pragma once

#include "support/diagnostics.h"

namespace trefoil::scheme::msg {

// The shape of forms.
TREFOIL_ERROR(Malformed, "malformed '%0'; the form is %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(Expected, "expected %0, but found %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(EmptyCall, "() is not an expression; the empty list is written '()");
TREFOIL_ERROR(DottedCall, "a call cannot have a dot among its arguments");
TREFOIL_ERROR(Misplaced, "'%0' can only be used %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(DefinitionAsExpression, "a definition cannot stand where an expression is needed");
TREFOIL_ERROR(NoExpressionInBody, "this body must end with an expression");
TREFOIL_ERROR(ElseNotLast, "the 'else' clause must be the last");
TREFOIL_ERROR(UnknownField, "'%0' is not a field of '%1'%2", llvm::StringRef, llvm::StringRef,
              llvm::StringRef);

// Limits.
TREFOIL_ERROR(TooDeep, "this code is more than %0 levels deep", unsigned);
TREFOIL_ERROR(TooLarge, "this form is too large; split it into several definitions");
TREFOIL_ERROR(Circular, "this code contains itself; only quoted data may be circular");
TREFOIL_ERROR(RunawayMacro, "the expansion of '%0' does not end, or is too large", llvm::StringRef);

// Names.
TREFOIL_ERROR(Unbound, "'%0' is not defined%1", llvm::StringRef, llvm::StringRef);
TREFOIL_NOTE(ExportedBy, "the library %0 exports it, but is not imported", llvm::StringRef);
TREFOIL_ERROR(SyntaxAsVariable, "'%0' is syntax, and cannot be used as a variable", llvm::StringRef);
TREFOIL_ERROR(BoundTwice, "'%0' is bound twice", llvm::StringRef);
TREFOIL_NOTE(FirstBinding, "the first binding is here");
TREFOIL_ERROR(AssignedImport, "'%0' is imported, and cannot be assigned; use 'define' to hide it",
              llvm::StringRef);
TREFOIL_ERROR(AssignedRecordType, "'%0' is a record type, and cannot be assigned", llvm::StringRef);
TREFOIL_WARNING(ArgumentCount, "argument-count", "'%0' takes %1, but is given %2", llvm::StringRef,
                llvm::StringRef, size_t);
TREFOIL_ERROR(OperandCount, "the primitive '%0' cannot take %1 operands", llvm::StringRef, size_t);
TREFOIL_NOTE(DefinedHere, "'%0' is defined here", llvm::StringRef);

// Macros.
TREFOIL_ERROR(NoRuleMatches, "this use of '%0' matches none of its forms", llvm::StringRef);
TREFOIL_NOTE(InExpansion, "in the expansion of '%0'", llvm::StringRef);
TREFOIL_ERROR(StrayEllipsis, "'%0' must follow the part that it repeats", llvm::StringRef);
TREFOIL_ERROR(SecondEllipsis, "a list in a pattern can have only one '%0'", llvm::StringRef);
TREFOIL_ERROR(MissingEllipsis, "'%0' is followed by fewer ellipses here than in the pattern",
              llvm::StringRef);
TREFOIL_ERROR(NothingToRepeat, "nothing before this '%0' is repeated in the pattern", llvm::StringRef);
TREFOIL_ERROR(UnevenRepetition, "parts that '%0' repeats together have different lengths here: %1 and %2",
              llvm::StringRef, size_t, size_t);
TREFOIL_ERROR(SyntaxError, "%0", llvm::StringRef);

// Files and libraries.
TREFOIL_ERROR(CannotInclude, "cannot include '%0': %1", llvm::StringRef, std::error_code);
TREFOIL_ERROR(IncludesItself, "'%0' includes itself", llvm::StringRef);
TREFOIL_ERROR(UnknownLibrary, "cannot find the library %0%1", llvm::StringRef, llvm::StringRef);
TREFOIL_NOTE(LibrarySearch, "'%0' is neither beside the program nor in a folder given with -I",
             llvm::StringRef);
TREFOIL_ERROR(InternalLibrary, "the library %0 is internal to Trefoil", llvm::StringRef);
TREFOIL_ERROR(LibraryNotInFile, "'%0' does not define the library %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(LibraryDefinedTwice, "the library %0 is defined twice", llvm::StringRef);
TREFOIL_ERROR(ImportCycle, "libraries cannot import each other: %0", llvm::StringRef);
TREFOIL_ERROR(NotInImportSet, "%0 does not provide '%1'%2", llvm::StringRef, llvm::StringRef,
              llvm::StringRef);
TREFOIL_ERROR(ImportClash, "two imports give '%0' different meanings; leave one out, as in (except %1 %2)",
              llvm::StringRef, llvm::StringRef, llvm::StringRef);
TREFOIL_NOTE(OtherImport, "the other import is here");
TREFOIL_ERROR(UndefinedExport, "'%0' is exported, but not defined%1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(ExportedTwice, "two different things are exported as '%0'", llvm::StringRef);
TREFOIL_ERROR(NoCrossRuntime,
              "this Trefoil was built without the Scheme runtime for %0; install the packages that "
              "docs/targets.md lists, and build it again",
              llvm::StringRef);
TREFOIL_ERROR(NoStandardLibraries, "cannot load the standard libraries from '%0': %1", llvm::StringRef,
              std::error_code);

// Other languages.
TREFOIL_ERROR(ForeignAtPrompt,
              "C and Kaleidoscope can only be used by a program that is compiled as a whole, "
              "and not at the prompt or through eval");
TREFOIL_ERROR(UnusableForeign, "Scheme cannot use '%0': %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(AmbiguousForeign,
              "two imported files give '%0' different meanings; choose one with 'only' or 'prefix'",
              llvm::StringRef);
TREFOIL_ERROR(CannotExport,
              "c-export needs a function of C that is neither static nor variadic, with types that "
              "Scheme can convert");

} // namespace trefoil::scheme::msg
