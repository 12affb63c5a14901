#pragma once

#include "c/parse/parser.h"

namespace trefoil::c {

/// Parses and checks all that the preprocessor has to give. The result is in `parser.unit`.
void parseTranslationUnit(Parser& parser);

/// `out` gets what has to happen at run time for a declaration in a block; it is null at file scope.
/// `attributes` are those already read in front of it.
void parseDeclaration(Parser& parser, StatementList* out, const Attributes& attributes = {});

void parseStaticAssert(Parser& parser);

} // namespace trefoil::c
