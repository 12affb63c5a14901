#pragma once

#include "c/parse/parser.h"

namespace trefoil::c {

/// Whether a declaration begins here, and not a statement.
bool atDeclaration(Parser& parser);

Stmt* parseStatement(Parser& parser);

/// Parses a block in the current scope, adding to `statements`.
Block* parseBlock(Parser& parser, StatementList& statements);

/// The block inside `({ ... })`.
Expr* parseStatementExpression(Parser& parser);

} // namespace trefoil::c
