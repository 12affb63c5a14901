#pragma once

#include "c/parse/parser.h"

namespace trefoil::c {

struct ParsedInput {
  Function* action = nullptr; ///< Holds the statements, and the initializations that happen at run time.
  Expr* shown = nullptr;      ///< The expression at the end, if its value is to be printed.
};

/// Parses what was typed at a prompt: declarations at file scope, mixed with statements.
ParsedInput parseInput(Parser& parser, Preprocessor& preprocessor, PromptState& prompt,
                       const SourceText& text);

} // namespace trefoil::c
