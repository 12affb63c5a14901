#pragma once

#include "c/environment.h"

namespace trefoil::c {

/// Guesses from its tokens whether the text typed so far is a whole input.
bool isCompleteInput(Environment& env, llvm::StringRef text);
/// No result if the lines stop inside a comment, or go on in the next.
std::optional<int> bracketsOpenedBy(Environment& env, llvm::StringRef lines);

} // namespace trefoil::c
