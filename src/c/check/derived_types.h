#pragma once

// The types that declarators derive. Each gives the error type for an invalid one.

#include "c/check/checker.h"

namespace trefoil::c {

/// Sizes in bits must not overflow.
inline constexpr uint64_t MaxTypeSize = (uint64_t{1} << 61) - (uint64_t{1} << 32);

QualType checkQualifiers(Checker& checker, QualType type, unsigned qualifiers, Mark mark);
/// `length` is null for `[]`. One that is not constant is added to the pending sizes.
QualType checkArrayType(Checker& checker, QualType element, Expr* length, Mark mark);
QualType checkFunctionType(Checker& checker, QualType result, llvm::ArrayRef<Variable*> parameters,
                           bool hasPrototype, bool isVariadic, Mark mark);
/// Applies `__attribute__((mode(...)))`.
QualType checkMode(Checker& checker, QualType type, llvm::StringRef mode, Mark mark);
/// The operand of _Alignas or `aligned`; 0 after an error.
uint32_t checkAlignment(Checker& checker, const Expr& value);

} // namespace trefoil::c
