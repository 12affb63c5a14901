#pragma once

// Symbols that stand for others: `alias`, `weakref` and `ifunc`.

#include "c/check/checker.h"

namespace trefoil::c {

/// Points each at the definition that it comes to in the end.
void resolveAliases(Checker& checker);

} // namespace trefoil::c
