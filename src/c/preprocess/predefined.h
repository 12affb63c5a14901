#pragma once

#include "c/environment.h"

#include <string>

namespace trefoil::c {

/// The #define lines that describe the compiler, the dialect and the target.
std::string predefinedMacros(const Environment& env);

/// -D, -U and -include as directives.
std::string commandLineDirectives(const SourceOptions& options);

} // namespace trefoil::c
