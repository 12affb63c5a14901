#pragma once

#include "c/lower/types.h"

namespace trefoil::c {

/// What the calling conventions need to know of a type. An alignment that a typedef name adds does not count.
ir::AbiType describeForCalls(const TypeLowering& types, QualType type);

} // namespace trefoil::c
