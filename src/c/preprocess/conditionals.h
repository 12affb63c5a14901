#pragma once

#include "c/preprocess/preprocessor.h"

#include <llvm/ADT/APSInt.h>

namespace trefoil::c {

/// Carries out #if or one of its family, named by `word`, and skips the groups that it excludes.
void runConditional(Preprocessor& preprocessor, const Token& hash, const Token& word);

/// Reads and evaluates the expression of an #if or #elif. It is false after an error.
bool evaluateCondition(Preprocessor& preprocessor);
/// The same for an expression after `(`, up to and including its `)`. Nothing after an error.
std::optional<llvm::APSInt> evaluateOperand(Preprocessor& preprocessor);

} // namespace trefoil::c
