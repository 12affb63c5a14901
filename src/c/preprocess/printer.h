#pragma once

#include "c/environment.h"

namespace trefoil::c {

/// Prints the text after preprocessing, as `cc -E` does.
void printPreprocessed(Environment& env, const SourceText& text, llvm::raw_ostream& out);

/// Prints the tokens that the parser would get from outside system headers, one on each line.
void printTokens(Environment& env, const SourceText& text, llvm::raw_ostream& out);

} // namespace trefoil::c
