#pragma once

#include "datum/evaluation.h"
#include "scheme/runtime.h"

namespace trefoil::runtime {

/// The list of the procedures to run for a reply. The last gives its value.
Value bodiesFor(const datum::Reply& reply);

} // namespace trefoil::runtime
