#pragma once

#include "c/parse/parser.h"

namespace trefoil::c {

/// Null after an error.
Stmt* parseAssemblyStatement(Parser& parser);

void parseFileAssembly(Parser& parser);

} // namespace trefoil::c
