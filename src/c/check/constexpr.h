#pragma once

#include "c/check/declarations.h"

namespace trefoil::c {

void checkConstexprDeclaration(Checker& checker, const Declaration& declaration, bool hasInitializer);

/// Reports unless `value` is a constant that a scalar of this type holds with no change.
void checkConstexprValue(Checker& checker, const Expr& value, QualType type);

} // namespace trefoil::c
