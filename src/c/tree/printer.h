#pragma once

#include "c/environment.h"
#include "c/tree/stmt.h"

namespace llvm {
class raw_ostream;
}

namespace trefoil::c {

/// Prints the definitions outside system headers as an indented tree, with the type of every expression.
/// When optimising, it folds constants and leaves out the branches that they rule out.
void printTree(const TranslationUnit& unit, const Environment& env, llvm::raw_ostream& out);

void printTree(const Symbol& symbol, llvm::raw_ostream& out);
void printTree(const Stmt& statement, llvm::raw_ostream& out);
void printTree(const Expr& expr, llvm::raw_ostream& out);

} // namespace trefoil::c
