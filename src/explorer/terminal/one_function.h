#pragma once

#include "explorer/record/choice.h"

namespace trefoil::explorer {

/// The part of what `show` prints that belongs to one function.
Shown showFunction(Subject& subject, const FunctionChoice& choice);

} // namespace trefoil::explorer
