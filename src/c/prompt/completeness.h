#pragma once

#include "c/environment.h"

namespace trefoil::c {

/// Guesses from its tokens whether the text typed so far is a whole input.
bool isCompleteInput(Environment& env, llvm::StringRef text);

} // namespace trefoil::c
