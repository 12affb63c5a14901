#pragma once

#include "scheme/runtime.h"

namespace trefoil::runtime {

/// The name is UTF-8. Neither function allocates on the heap.
Value intern(std::string_view name);
std::string_view nameOf(Value symbol);
/// Ends the program if the symbols, which are never freed, have outgrown the heap's limit.
void countSymbolsAgainstLimit();

} // namespace trefoil::runtime
