#pragma once

#include "ir/language.h"
#include "scheme/tree/core.h"

namespace trefoil::scheme {

/// Tells the compilation's observer where in `text` each top-level procedure is defined.
void reportOutline(const Program& program, const SourceText& text, const Compilation& compilation);

} // namespace trefoil::scheme
