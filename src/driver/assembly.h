#pragma once

#include "driver/compile.h"

namespace trefoil {

/// What `compile` does, for a source of Source::Kind::Assembly. For a goal short of an object, the result is
/// the text that the assembler would read.
Compiled compileAssembly(const Source& source, const Request& request, const Target& target);

} // namespace trefoil
