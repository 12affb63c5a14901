#pragma once

// A code generator hands on little more than a line number for each instruction. So each instruction is given
// a line number that stands for its whole origin, with the calls that it was inlined at.

#include "explorer/record/subject.h"

namespace trefoil::explorer {

/// The origin of each of the user's functions, by symbol.
using OwnFunctions = llvm::StringMap<OriginId>;

OwnFunctions putOriginsInLines(llvm::Module& module, Subject& subject);

/// The origin that a line number stands for. That of a prologue gives the origin of its `function`.
OriginId originOfLine(uint32_t line, OriginId function);

} // namespace trefoil::explorer
