#pragma once

#include "backend/link/quick/program.h"

namespace trefoil::quick {

/// Sets Chunk::isKept: for everything, or with --gc-sections for what the program can reach.
void chooseWhatToKeep(Program& program);

} // namespace trefoil::quick
