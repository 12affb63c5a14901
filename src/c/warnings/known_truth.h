#pragma once

#include "c/tree/expr.h"

#include <optional>

namespace trefoil::c {

/// The way that a condition always goes, if that is plain. Unlike a constant, it may read variables and have
/// side effects.
std::optional<bool> knownTruth(const Expr& condition);

} // namespace trefoil::c
