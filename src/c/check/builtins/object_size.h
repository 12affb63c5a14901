#pragma once

#include "c/tree/expr.h"

#include <optional>

namespace trefoil::c {

/// What __builtin_object_size gives, if the expression alone decides it. The optimiser can follow a pointer
/// further, but only to a whole object, since it knows nothing of members.
std::optional<uint64_t> knownObjectSize(const Expr& pointer, unsigned kind);

} // namespace trefoil::c
