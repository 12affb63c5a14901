#pragma once

#include "kaleidoscope/tree/tree.h"

namespace trefoil {
class Observer;
} // namespace trefoil

namespace trefoil::kaleidoscope {

/// Prints a node on each line, with its children indented below it.
void printItem(const Item& item, llvm::raw_ostream& out, Observer* observer = nullptr);

} // namespace trefoil::kaleidoscope
