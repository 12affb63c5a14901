#pragma once

#include "c/tree/decl.h"
#include "support/source_manager.h"

namespace llvm {
class raw_ostream;
}

namespace trefoil::c {

/// Prints the definitions outside system headers as an indented tree, with the type of every expression.
void printTree(const TranslationUnit& unit, SourceManager& sources, llvm::raw_ostream& out);

} // namespace trefoil::c
