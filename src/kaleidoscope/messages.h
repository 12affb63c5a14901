#pragma once

#include "support/diagnostics.h"

namespace trefoil::kaleidoscope::msg {

// Tokens.
TREFOIL_ERROR(InvalidNumber, "'%0' is not a number", llvm::StringRef);
TREFOIL_ERROR(StrayCharacter, "'%0' can only be used in a comment", llvm::StringRef);
TREFOIL_ERROR(WideText, "this text is saved as UTF-16 or UTF-32; save it as UTF-8");

// Grammar.
TREFOIL_ERROR(Expected, "expected %0, but found %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(CommaInParameters, "parameters are separated by spaces, not commas");
TREFOIL_ERROR(InvalidPrecedence, "a precedence is a whole number from 1 to 100");
TREFOIL_ERROR(FixedOperator, "the built-in operator '%0' cannot be replaced", llvm::StringRef);
TREFOIL_ERROR(OperandCount, "'%0' must have %1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(NotAssignable, "the left side of '=' must be a variable");
TREFOIL_ERROR(TooDeep, "this expression is more than %0 levels deep; split it into functions", unsigned);

// Names.
TREFOIL_ERROR(UnknownVariable, "unknown variable '%0'%1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(UnknownFunction, "unknown function '%0'%1", llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(UnknownOperator, "unknown %0 operator '%1'", llvm::StringRef, llvm::StringRef);
TREFOIL_NOTE(DeclareFirst, "a function needs a 'def' or an 'extern' before its first call");
TREFOIL_ERROR(ArgumentCount, "'%0' takes %1, but is given %2", llvm::StringRef, llvm::StringRef, size_t);
TREFOIL_ERROR(RepeatedParameter, "there are two parameters named '%0'", llvm::StringRef);
TREFOIL_ERROR(DefinedTwice, "the function '%0' is defined twice", llvm::StringRef);
TREFOIL_ERROR(ParameterCount, "'%0' has %1 here, but had %2 before", llvm::StringRef, llvm::StringRef,
              size_t);
TREFOIL_ERROR(CallersExist, "'%0' must keep its %1, because it is called by %2", llvm::StringRef,
              llvm::StringRef, llvm::StringRef);
TREFOIL_NOTE(DeclaredHere, "'%0' is declared here", llvm::StringRef);
TREFOIL_NOTE(FirstDefinedHere, "its first definition is here");
TREFOIL_WARNING(MainNotCalled, "main", "'main' does not run by itself; call it at the top level");

} // namespace trefoil::kaleidoscope::msg
