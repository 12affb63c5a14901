#pragma once

#include "c/parse/parser.h"

namespace trefoil::c {

inline bool atAttributes(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  return tokens.at(TokenKind::Attribute) ||
         (tokens.at(TokenKind::LeftBracket) && tokens.peek().is(TokenKind::LeftBracket));
}

void parseAttributeList(Parser& parser, Attributes& attributes);

/// Adds any number of `__attribute__((...))` and `[[...]]`.
inline void parseAttributes(Parser& parser, Attributes& attributes) {
  while (atAttributes(parser)) parseAttributeList(parser, attributes);
}

} // namespace trefoil::c
