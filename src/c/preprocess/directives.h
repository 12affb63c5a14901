#pragma once

#include "c/preprocess/preprocessor.h"

namespace trefoil::c {

void declareDirectives(Names& names);

/// Carries out the directive that `hash` begins. Returns a pragma that is meant for the parser.
std::optional<Token> runDirective(Preprocessor& preprocessor, const Token& hash);

/// Warns if the directive named by `word` has tokens left.
void expectEndOfDirective(Preprocessor& preprocessor, const Token& word);

/// Whether this is one of clang's headers for intrinsics that Trefoil lacks.
bool isUnsupportedHeader(const HeaderSearch::Request& request, const FoundHeader& found);

/// Reads `<name>` or `"name"`, written out or made by macros.
std::optional<HeaderSearch::Request> readHeaderRequest(Preprocessor& preprocessor, bool isNext);

} // namespace trefoil::c
