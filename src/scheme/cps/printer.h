#pragma once

#include "scheme/cps/cps.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace trefoil {
class Observer;
} // namespace trefoil

namespace trefoil::scheme::cps {

void printModule(const Module& module, llvm::raw_ostream& out, Observer* observer);

} // namespace trefoil::scheme::cps
