#pragma once

#include "c/parse/parser.h"

namespace trefoil::c {

/// Parses a block in the current scope, adding to `statements`.
Block* parseBlock(Parser& parser, StatementList& statements);

/// The block inside `({ ... })`.
Expr* parseStatementExpression(Parser& parser);

} // namespace trefoil::c
