#pragma once

// The types that declarators derive. Each gives the error type for an invalid one.

#include "c/check/checker.h"

namespace trefoil::c {

/// Sizes in bits must not overflow.
inline constexpr uint64_t MaxTypeSize = (uint64_t{1} << 61) - (uint64_t{1} << 32);

QualType checkQualifiers(Checker& checker, QualType type, unsigned qualifiers, Mark mark);
/// `length` is null for `[]`. One that is not constant is added to the pending sizes.
QualType checkArrayType(Checker& checker, QualType element, Expr* length, Mark mark);
/// Where a variable length is not allowed, GNU C accepts one that only reads const variables.
QualType withLengthsFolded(Checker& checker, QualType type);
QualType checkFunctionType(Checker& checker, QualType result, llvm::ArrayRef<Variable*> parameters,
                           bool hasPrototype, bool isVariadic, Mark mark);
/// Puts `noreturn` and `ms_abi` into the function type that `type` is, or leads to through pointers and
/// arrays.
QualType withFunctionFlags(Checker& checker, QualType type, bool isNoReturn, bool usesMsAbi);
/// Applies `__attribute__((mode(...)))`.
QualType checkMode(Checker& checker, QualType type, llvm::StringRef mode, Mark mark);
/// Keeps the qualifiers of `value`, outside the atomic type.
QualType checkAtomicType(Checker& checker, QualType value, Mark mark);
QualType checkBitIntType(Checker& checker, const Expr& width, bool isSigned);
/// The operand of _Alignas or `aligned`; 0 after an error.
uint32_t checkAlignment(Checker& checker, const Expr& value);

} // namespace trefoil::c
