#pragma once

#include "c/check/messages.h"

namespace trefoil::c::msg {

// Names
TREFOIL_WARNING(UnusedVariable, "unused-variable", "variable '%0' is never used", const Name*);
TREFOIL_WARNING(UnusedConstant, "unused-const-variable", "constant '%0' is never used", const Name*);
TREFOIL_WARNING(UnusedParameter, "unused-parameter", "parameter '%0' is never used", const Name*);
TREFOIL_WARNING(UnusedFunction, "unused-function", "static function '%0' is never used", const Name*);
TREFOIL_WARNING(UnusedLabel, "unused-label", "label '%0' is never used", const Name*);
TREFOIL_WARNING(UnreadVariable, "unused-but-set-variable", "variable '%0' is set but never read",
                const Name*);
TREFOIL_WARNING(UnreadParameter, "unused-but-set-parameter", "parameter '%0' is set but never read",
                const Name*);

TREFOIL_WARNING(DeprecatedName, "deprecated-declarations", "'%0' is deprecated%1", const Name*, Text);
TREFOIL_WARNING(HidesVariable, "shadow", "this hides another variable called '%0'", const Name*);
TREFOIL_WARNING(MissingPrototype, "missing-prototypes",
                "function '%0' has no earlier prototype, and is not static", const Name*);
TREFOIL_WARNING(VariableLength, "vla", "array '%0' has a variable length", const Name*);

// Unused values
TREFOIL_WARNING(UnusedValue, "unused-value", "the value of this expression is not used");
TREFOIL_WARNING(UselessCall, "unused-value", "'%0' only computes a result, which is not used", const Name*);
TREFOIL_WARNING(UnusedComparison, "unused-comparison", "the result of this comparison is not used");
TREFOIL_WARNING(UnusedResult, "unused-result", "the result of '%0' should not be ignored", const Name*);

// Control flow
TREFOIL_WARNING(MissingReturn, "return-type", "function '%0' can end without returning a value", const Name*);
TREFOIL_WARNING(NoReturnReturns, "invalid-noreturn",
                "function '%0' is declared 'noreturn', but can return here", const Name*);
TREFOIL_WARNING(InfiniteRecursion, "infinite-recursion", "every path through '%0' calls it again",
                const Name*);
TREFOIL_WARNING(FallsThrough, "implicit-fallthrough",
                "the code above falls through to this label without a '[[fallthrough]];'");
TREFOIL_WARNING(Uninitialized, "uninitialized", "variable '%0' is read before it is given a value",
                const Name*);
TREFOIL_WARNING(SometimesUninitialized, "sometimes-uninitialized",
                "variable '%0' is read without a value whenever %1", const Name*, Text);
TREFOIL_NOTE(ReadHere, "'%0' is read here", const Name*);

// Statements
TREFOIL_WARNING(UnhandledEnumerators, "switch", "this switch does not handle %0", Text);
TREFOIL_WARNING(DefaultedEnumerators, "switch-enum", "this switch leaves %0 to its default", Text);
TREFOIL_WARNING(CaseOutsideEnum, "switch", "this case is not a value of %0", QualType);
TREFOIL_WARNING(NoDefault, "switch-default", "this switch has no default");
TREFOIL_WARNING(EmptyBody, "empty-body", "this ';' is the whole body of the '%0'", Text);
TREFOIL_WARNING(DanglingElse, "dangling-else",
                "this 'else' belongs to the inner 'if'; braces would make that clear");
TREFOIL_WARNING(MisleadingIndentation, "misleading-indentation",
                "this statement is indented as if it were part of the '%0' above", Text);
TREFOIL_WARNING(ReturnsLocalAddress, "return-stack-address",
                "this returns the address of '%0', which ends with the function", const Name*);
TREFOIL_WARNING(OldStyleDefinition, "deprecated-non-prototype",
                "'%0' is defined without a prototype, which C23 does not allow", const Name*);

// Operators
TREFOIL_WARNING(AssignmentAsCondition, "parentheses",
                "this condition is an assignment; if that is meant, put it in parentheses");
TREFOIL_WARNING(ComparisonInBitwise, "parentheses",
                "this '%0' is applied to the result of the '%1', which binds more tightly", TokenKind,
                TokenKind);
TREFOIL_WARNING(SumInShift, "shift-op-parentheses", "this '%0' binds more tightly than the '%1' beside it",
                TokenKind, TokenKind);
TREFOIL_WARNING(AndInOr, "logical-op-parentheses", "'%0' inside '%1' would be clearer in parentheses",
                TokenKind, TokenKind);
TREFOIL_WARNING(MixedBitwise, "bitwise-op-parentheses", "'%0' inside '%1' would be clearer in parentheses",
                TokenKind, TokenKind);
TREFOIL_WARNING(NotOfLeftOnly, "logical-not-parentheses",
                "this '!' applies only to the left side of the '%0'", TokenKind);
TREFOIL_WARNING(DividesByZero, "division-by-zero", "division by zero");
TREFOIL_WARNING(NegativeShift, "shift-count-negative", "this shift count is negative");
TREFOIL_WARNING(ShiftTooFar, "shift-count-overflow", "this shift count is too large for the %0 bits of %1",
                unsigned, QualType);
TREFOIL_WARNING(PointerSizeDivided, "sizeof-pointer-div",
                "this is the size of the pointer %0, so dividing it gives no array's length", QualType);
TREFOIL_WARNING(StringPlusInteger, "string-plus-int",
                "adding to a string skips its first characters; it does not append");
TREFOIL_WARNING(SelfAssignment, "self-assign", "variable '%0' is assigned to itself", const Name*);
TREFOIL_WARNING(OutOfBounds, "array-bounds", "index %0 is outside an array of type %1", int64_t, QualType);
TREFOIL_WARNING(CharSubscript, "char-subscripts", "this subscript is a 'char', which may be negative");

// Comparisons
TREFOIL_WARNING(SignCompare, "sign-compare", "comparing %0 with %1 makes a negative value a large one",
                QualType, QualType);
TREFOIL_WARNING(ConstantOutOfRange, "tautological-constant-out-of-range-compare",
                "%0 cannot hold %1, so this comparison is always %2", QualType, Text, Text);
TREFOIL_WARNING(SelfComparison, "tautological-compare", "variable '%0' is compared with itself", const Name*);
TREFOIL_WARNING(StringComparison, "string-compare",
                "this compares the address of a string literal; 'strcmp' compares the text");
TREFOIL_WARNING(AddressAsCondition, "pointer-bool-conversion", "the address of '%0' is always true",
                const Name*);
TREFOIL_WARNING(AddressComparedWithNull, "tautological-pointer-compare", "the address of '%0' is never null",
                const Name*);

// Conversions
TREFOIL_WARNING(ConstantChanges, "constant-conversion", "converting to %0 changes %1 to %2", QualType, Text,
                Text);
TREFOIL_WARNING(BitFieldChanges, "bitfield-constant-conversion", "a bit-field of width %0 changes %1 to %2",
                unsigned, Text, Text);
TREFOIL_WARNING(FractionDropped, "literal-conversion", "converting to %0 drops the fraction of this number",
                QualType);
TREFOIL_WARNING(PointerTruncated, "pointer-to-int-cast", "%0 is too small to hold the pointer %1", QualType,
                QualType);
TREFOIL_WARNING(VoidPointerTruncated, "void-pointer-to-int-cast", "%0 is too small to hold the pointer %1",
                QualType, QualType);
TREFOIL_WARNING(PointerFromSmaller, "int-to-pointer-cast", "%0 is made from the smaller integer %1", QualType,
                QualType);
TREFOIL_WARNING(VoidPointerFromSmaller, "int-to-void-pointer-cast", "%0 is made from the smaller integer %1",
                QualType, QualType);

// Initializers
TREFOIL_WARNING(MissingField, "missing-field-initializers", "this list has no value for member '%0'",
                const Name*);
TREFOIL_WARNING(MissingBraces, "missing-braces", "the values for this %0 have no braces of their own",
                QualType);

// Calls
TREFOIL_WARNING(NullArgument, "nonnull", "'%0' does not take a null pointer here", const Name*);
TREFOIL_WARNING(SizeOfPointerArgument, "sizeof-pointer-memaccess",
                "this is the size of the pointer '%0', not of what it points to", const Name*);

// Format strings
TREFOIL_WARNING(FormatTypeMismatch, "format", "'%0' needs %1, but this argument is %2", Text, Text, QualType);
TREFOIL_NOTE(SuitableConversion, "the conversion for that type is '%0'", Text);
TREFOIL_WARNING(FormatIncomplete, "format", "the format ends inside the conversion '%0'", Text);
TREFOIL_WARNING(FormatInvalid, "format-invalid-specifier", "'%0' is not a conversion", Text);
TREFOIL_WARNING(FormatLacksArgument, "format-insufficient-args", "there is no argument for '%0'", Text);
TREFOIL_WARNING(FormatExtraArgument, "format-extra-args", "the format has no conversion for this argument");
TREFOIL_WARNING(FormatEmpty, "format-zero-length", "the format is empty");
TREFOIL_WARNING(FormatInsecure, "format-security",
                "this format is not a literal, so a '%' in it would read arguments that are not there");
TREFOIL_NOTE(PassAsString, "to print it as it is, put \"%s\" before it");
TREFOIL_WARNING(FormatNotLiteral, "format-nonliteral",
                "this format is not a literal, so its arguments cannot be checked");

} // namespace trefoil::c::msg
