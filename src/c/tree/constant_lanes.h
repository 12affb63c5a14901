#pragma once

// The constant evaluator's arithmetic on vectors and complex numbers.

#include "c/tree/constant.h"

namespace trefoil::c {

Lanes zeroLanes(QualType type);

/// To or from a complex type; or from zero to a vector.
std::optional<Constant> convertLanes(const Constant& value, QualType to);
/// To or from a vector type.
std::optional<Constant> castVector(const Constant& value, QualType from, QualType to);

// `type` is that of the result. One operand of a complex operation may be real.
std::optional<Constant> applyToLanes(TokenKind op, Lanes operand, QualType type);
std::optional<Constant> applyToLanes(TokenKind op, const Constant& left, const Constant& right,
                                     QualType type);

} // namespace trefoil::c
