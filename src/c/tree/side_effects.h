#pragma once

#include "c/tree/expr.h"

namespace trefoil::c {

/// False only if it makes no difference how often the expression is evaluated.
bool mayHaveSideEffects(const Expr& expr);

} // namespace trefoil::c
