#pragma once

#include "c/parse/parser.h"

namespace trefoil::c {

/// The result has `type`, completed if that is an array without a length.
Expr* parseInitializer(Parser& parser, QualType type, bool isConstexpr);

} // namespace trefoil::c
