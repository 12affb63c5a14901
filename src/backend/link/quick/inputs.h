#pragma once

#include "backend/link/link_options.h"
#include "backend/link/quick/program.h"

namespace trefoil::quick {

/// Takes the steps of a link in their order, and settles what each name stands for as GNU ld would.
[[nodiscard]] bool readInputs(Program& program, llvm::ArrayRef<LinkInput> steps);

} // namespace trefoil::quick
