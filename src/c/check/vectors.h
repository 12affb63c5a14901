#pragma once

// GNU C's vectors. A Cast to a vector from a type of the same size keeps the bits; from the vector's element
// type it fills every lane.

#include "c/check/checker.h"

namespace trefoil::c {

/// Applies `vector_size` or `ext_vector_type`.
QualType checkVectorType(Checker& checker, QualType element, const Attributes& attributes, Mark mark);

/// Converts to or from a vector. Null if that is not allowed.
Expr* convertVector(Checker& checker, Expr* value, QualType to, bool isCast);

/// The vector type in which `op` works, or null if it cannot.
QualType vectorOperationType(TokenKind op, const Expr& left, const Expr& right);
/// Brings an operand to that type.
Expr* toVectorOperand(Checker& checker, Expr* operand, QualType vector);
/// What a comparison gives: all ones in the lanes where it holds.
QualType vectorMaskType(Checker& checker, QualType vector);

/// An element of a vector, or a part of a complex number. It is an lvalue if the whole is.
Expr* makeLane(Checker& checker, Expr* whole, Expr* index, Mark mark);
/// `.x` or `.s0` of an `ext_vector_type`.
Expr* checkNamedLane(Checker& checker, Expr* vector, const Token& name);

} // namespace trefoil::c
