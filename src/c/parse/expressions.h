#pragma once

#include "c/parse/parser.h"

namespace trefoil::c {

Expr* parseExpression(Parser& parser);
Expr* parseAssignment(Parser& parser);
/// The same as parseAssignment, and quicker for a lone number, of which tables are full.
Expr* parseListItem(Parser& parser);
Expr* parseConditional(Parser& parser);
/// Joins adjacent string literals. `what` is for the error if there is none.
llvm::StringRef parseStringText(Parser& parser, llvm::StringRef what);

/// A primary expression that begins with a keyword, such as `_Generic`. Null if there is none here.
Expr* parseKeywordExpression(Parser& parser);

} // namespace trefoil::c
