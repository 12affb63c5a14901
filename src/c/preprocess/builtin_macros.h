#pragma once

#include "c/preprocess/preprocessor.h"

namespace trefoil::c {

void declareBuiltinMacros(Environment& env);

/// Reads the operand, if the macro takes one, and computes the token that it stands for.
std::optional<Token> expandBuiltinMacro(Preprocessor& preprocessor, const Token& name, BuiltinMacro macro);

} // namespace trefoil::c
