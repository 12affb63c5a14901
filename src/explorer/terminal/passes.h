#pragma once

#include "explorer/record/choice.h"

namespace trefoil::explorer {

/// `show passes`: a unified diff for each pass that changed a function. `choice` is null for all functions.
Shown showPasses(Subject& subject, const FunctionChoice* choice);

} // namespace trefoil::explorer
