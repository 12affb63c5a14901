#pragma once

#include "backend/link/quick/program.h"

namespace trefoil::quick {

/// Adds an object's sections and symbols. Every number in it is checked here, so later steps can trust them.
[[nodiscard]] bool readObject(Program& program, llvm::StringRef bytes);

} // namespace trefoil::quick
