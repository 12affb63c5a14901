#pragma once

#include "c/tree/stmt.h"

namespace trefoil::c {

/// Whether control might run off the end of the block. Only the conditions of loops are evaluated, and every
/// label counts as reachable.
bool canComplete(const Block& block);

} // namespace trefoil::c
