#pragma once

// Complex numbers, of floating types and as in GNU C of integers too.

#include "c/check/checker.h"

namespace trefoil::c {

/// `real` may be null for zero. Both parts have one type.
Expr* makeComplex(Checker& checker, Expr* real, Expr* imaginary, Mark mark);
/// `__builtin_complex(real, imaginary)`
Expr* checkComplexPair(Checker& checker, Expr* real, Expr* imaginary, Mark mark);
/// `op` is `__real__` or `__imag__`.
Expr* checkComplexPart(Checker& checker, const Token& op, Expr* operand);

/// What the usual arithmetic conversions give, where at least one type is complex.
QualType commonComplexType(Checker& checker, QualType first, QualType second);

} // namespace trefoil::c
