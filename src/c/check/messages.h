#pragma once

#include "c/preprocess/messages.h"
#include "c/tree/type.h"

namespace trefoil::c {

/// Why a value is converted implicitly.
enum class Conversion : uint8_t { Assignment, Initialization, Argument, Result, JumpTarget };

inline std::string diagnosticText(Conversion conversion) {
  constexpr const char* Words[] = {"assigning", "initializing with", "passing", "returning", "jumping to"};
  return Words[static_cast<size_t>(conversion)];
}

} // namespace trefoil::c

namespace trefoil::c::msg {

// Names
TREFOIL_ERROR(UndeclaredName, "'%0' is not declared", const Name*);
TREFOIL_WAIVABLE_ERROR(UndeclaredFunction, "implicit-function-declaration", "function '%0' is not declared",
                       const Name*);
TREFOIL_ERROR(UnknownTypeName, "unknown type name '%0'", const Name*);
TREFOIL_NOTE(DeclaredInHeader, "'%0' is declared in <%1>", const Name*, Text);
TREFOIL_ERROR(UnavailableName, "'%0' is unavailable%1", const Name*, Text);
TREFOIL_ERROR(NoSingleOverload, "%0 function '%1' suits these arguments", Text, const Name*);
TREFOIL_ERROR(TypeAsValue, "'%0' is a type, but a value is needed here", const Name*);
TREFOIL_ERROR(Redefinition, "'%0' is already defined", const Name*);
TREFOIL_ERROR(DifferentKind, "'%0' is already declared as a different kind of thing", const Name*);
TREFOIL_ERROR(ConflictingTypes, "'%0' is declared as %1, but was %2 before", const Name*, QualType, QualType);
TREFOIL_ERROR(ConflictingStorage, "'%0' is declared %1 here but not before, or the other way round",
              const Name*, Text);
TREFOIL_ERROR(ConflictingSymbolName, "'%0' already has the symbol name '%1'", const Name*, Text);
TREFOIL_NOTE(PreviousDeclaration, "the earlier one is here");
TREFOIL_NOTE(DeclaredHere, "'%0' is declared here", const Name*);

// Declarations and types
TREFOIL_ERROR(IncompleteType, "%0 has the incomplete type %1", Text, QualType);
TREFOIL_ERROR(NotAllowedHere, "%0 is not allowed %1", Text, Text);
TREFOIL_ERROR(InvalidElement, "an array cannot hold elements of type %0", QualType);
TREFOIL_ERROR(InvalidResult, "a function cannot return %0", QualType);
TREFOIL_ERROR(NegativeLength, "the length of an array cannot be negative");
TREFOIL_ERROR(TypeTooLarge, "this type is too large");
TREFOIL_ERROR(RestrictNeedsPointer, "'restrict' needs a pointer to an object, not %0", QualType);
TREFOIL_ERROR(InvalidAtomic, "%0 cannot be made atomic", QualType);
TREFOIL_ERROR(InvalidComplex, "there is no complex type with parts of type %0", QualType);
TREFOIL_ERROR(BitIntWidth, "this _BitInt needs a width from %0 to %1", unsigned, unsigned);
TREFOIL_ERROR(InvalidAlignment, "an alignment must be a power of two, and at most 2^28");
TREFOIL_ERROR(AlignmentTooSmall, "%0 needs an alignment of at least %1", QualType, uint32_t);
TREFOIL_ERROR(InvalidAttribute, "attribute '%0' needs %1", Text, Text);
TREFOIL_WARNING(TentativeArray, "tentative-definition-array",
                "array '%0' is given one element, as its length is never stated", const Name*);
TREFOIL_WARNING(NeverDefined, "undefined-internal", "static function '%0' is used but never defined",
                const Name*);
TREFOIL_ERROR(StaticAssertFailed, "static assertion failed%0", Text);

// Structs, unions and enums
TREFOIL_ERROR(DuplicateMember, "there is already a member '%0'", const Name*);
TREFOIL_ERROR(NoSuchMember, "%0 has no member '%1'", QualType, const Name*);
TREFOIL_ERROR(MisplacedFlexibleArray, "an array without a length must be the last member of a struct");
TREFOIL_ERROR(BitFieldWidth, "a bit-field of type %0 needs a width from %1 to %2", QualType, unsigned,
              unsigned);
TREFOIL_ERROR(EnumeratorOutOfRange, "the value of '%0' does not fit %1", const Name*, QualType);

// Expressions
TREFOIL_ERROR(WrongType, "%0 must be %1, not %2", Text, Text, QualType);
TREFOIL_ERROR(NotConstant, "%0 must be a constant", Text);
TREFOIL_ERROR(InvalidOperand, "cannot apply '%0' to %1", Text, QualType);
TREFOIL_ERROR(InvalidOperands, "cannot apply '%0' to %1 and %2", Text, QualType, QualType);
TREFOIL_ERROR(InvalidCast, "cannot cast %0 to %1", QualType, QualType);
TREFOIL_ERROR(NotModifiable, "cannot modify %0", Text);
TREFOIL_ERROR(NotAddressable, "cannot take the address of %0", Text);
TREFOIL_ERROR(WrongMemberOperator, "%0 is %1, so its members are reached with '%2'", QualType, Text, Text);
TREFOIL_ERROR(ArgumentCount, "too %0 arguments: expected %1, but given %2", Text, Text, size_t);
TREFOIL_ERROR(NoGenericMatch, "no association of this _Generic matches %0", QualType);
TREFOIL_ERROR(DuplicateAssociation, "this _Generic already has an association for %0", Text);
TREFOIL_WARNING(DistinctPointers, "compare-distinct-pointer-types",
                "comparing the distinct pointer types %0 and %1", QualType, QualType);
TREFOIL_WARNING(PointerIntegerComparison, "pointer-integer-compare",
                "comparing a pointer with an integer: %0 and %1", QualType, QualType);
TREFOIL_WARNING(MismatchedArms, "conditional-type-mismatch", "the arms of '?:' have the types %0 and %1",
                QualType, QualType);

// Implicit conversions
TREFOIL_ERROR(Inconvertible, "%0 %1 where %2 is needed", Conversion, QualType, QualType);
TREFOIL_WAIVABLE_ERROR(IntegerPointerConversion, "int-conversion", "%0 %1 where %2 is needed takes a cast",
                       Conversion, QualType, QualType);
TREFOIL_WAIVABLE_ERROR(IncompatiblePointers, "incompatible-pointer-types",
                       "%0 %1 where the incompatible %2 is needed", Conversion, QualType, QualType);
TREFOIL_WAIVABLE_ERROR(IncompatibleFunctionPointers, "incompatible-function-pointer-types",
                       "%0 %1 where the different function type %2 is needed", Conversion, QualType,
                       QualType);
TREFOIL_WARNING(PointerSign, "pointer-sign", "%0 %1 where %2 is needed changes the sign of the target",
                Conversion, QualType, QualType);
TREFOIL_WARNING(DiscardsQualifiers, "incompatible-pointer-types-discards-qualifiers",
                "%0 %1 where %2 is needed discards qualifiers", Conversion, QualType, QualType);

// Initializers
TREFOIL_ERROR(NeedsBraces, "an array of type %0 must be initialized with a list in braces", QualType);
TREFOIL_ERROR(InexactConstant, "a constexpr of type %0 cannot hold this value exactly", QualType);
TREFOIL_ERROR(InvalidDesignator, "this designator does not fit the type %0", QualType);
TREFOIL_WARNING(ExcessInitializers, "excess-initializers", "too many initializers for %0", QualType);
TREFOIL_WARNING(StringTooLong, "excess-initializers", "this string is too long for %0", QualType);

// Statements
TREFOIL_ERROR(UndefinedLabel, "there is no label '%0' in this function", const Name*);
TREFOIL_ERROR(JumpIntoScope, "cannot jump into %0", Text);
TREFOIL_ERROR(DuplicateCase, "this switch already has %0", Text);
TREFOIL_WAIVABLE_ERROR(MissingReturnValue, "return-mismatch", "function '%0' must return a value",
                       const Name*);
TREFOIL_WAIVABLE_ERROR(UnwantedReturnValue, "return-mismatch", "void function '%0' cannot return a value",
                       const Name*);

// At a prompt
TREFOIL_ERROR(StillInUse, "cannot replace '%0', since '%1' uses it as %2", const Name*, const Name*,
              QualType);

// -std=ece467
TREFOIL_ERROR(VoidVariable, "a variable or a parameter cannot be 'void' [type_decl]");
TREFOIL_ERROR(OperandsDiffer, "%0 and %1 are different types; cast one to the other [type_mismatch]",
              QualType, QualType);
TREFOIL_ERROR(NoImplicitConversion, "%0 %1 where %2 is needed [%3]", Conversion, QualType, QualType, Text);
TREFOIL_ERROR(TruthNeeded, "this must be a 'bool', not %0 [type_bool]", QualType);
TREFOIL_ERROR(PathWithoutReturn, "function '%0' can get here without returning a value [return_statement]",
              const Name*);
TREFOIL_ERROR(MainMissing, "the program has no function 'main' [main_function]");
TREFOIL_ERROR(MainResult, "'main' must return 'int', not %0 [main_function]", QualType);

} // namespace trefoil::c::msg
