#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// Adds to the end of `action` statements that evaluate `value` and print it after its type.
void appendDisplay(Checker& checker, Function& action, Expr& value);

} // namespace trefoil::c
