#pragma once

#include "c/parse/declarators.h"

namespace trefoil::c {

/// Whether a definition follows this declarator.
bool startsFunctionBody(Parser& parser, const Declarator& declarator);

/// The body of an inline function in a system header is only put aside, since few of them are ever used.
void parseFunctionDefinition(Parser& parser, Declarator& declarator, Location begin);
/// Parses the bodies put aside that turned out to be used.
void parseDeferredBodies(Parser& parser);

} // namespace trefoil::c
