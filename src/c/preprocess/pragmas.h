#pragma once

#include "c/preprocess/preprocessor.h"

namespace trefoil::c {

/// Carries out the pragma whose text `lexer` is about to read, if it concerns the preprocessor. Otherwise
/// returns it as a token for the parser.
std::optional<Token> runPragma(Preprocessor& preprocessor, Lexer lexer, Location location);

} // namespace trefoil::c
