#pragma once

#include "kaleidoscope/lex/lexer.h"
#include "kaleidoscope/tree/functions.h"
#include "support/source_manager.h"

namespace trefoil::kaleidoscope {

Lexer lexerFor(const SourceText& text, SourceManager& sources);

/// Parses and checks a whole file, and adds its functions to `functions`.
std::vector<Item> checkFile(const SourceText& text, Functions& functions, SourceManager& sources,
                            Diagnostics& diagnostics);

} // namespace trefoil::kaleidoscope
