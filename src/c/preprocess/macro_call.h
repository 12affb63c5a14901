#pragma once

#include "c/preprocess/preprocessor.h"

namespace trefoil::c {

/// Reads the arguments, if the macro takes any, and appends its body to `out` with them put in and with `#`
/// and `##` applied. `shift` is added to the locations of the body's own tokens.
void expandMacroCall(Preprocessor& preprocessor, const Token& name, Macro& macro, uint32_t shift,
                     TokenBuffer& out);

} // namespace trefoil::c
