#include "c/lex/token.h"

#include <algorithm>

namespace trefoil::c {

void declareKeywords(Names& names, const Dialect& dialect) {
  struct Keyword {
    const char* spelling;
    TokenKind kind;
    bool isEnabled;
  };
  const Keyword keywords[] = {
#define KEYWORD(kind, spelling, when) {spelling, TokenKind::kind, when},
#define ALIAS KEYWORD
#include "c/lex/token_kinds.def"
  };
  for (const Keyword& keyword : keywords)
    if (keyword.isEnabled) names.intern(keyword.spelling)->keyword = keyword.kind;
}

Token Token::withText(Arena& arena, TokenKind kind, Location location, llvm::StringRef text) {
  char* copy = arena.makeArray<char>(sizeof(uint32_t) + text.size() + Arena::Padding).data();
  llvm::support::endian::write32le(copy, text.size());
  std::ranges::copy(text, copy + sizeof(uint32_t));
  return {kind,
          0,
          static_cast<uint16_t>(std::min<size_t>(text.size(), LongText)),
          location,
          {copy + sizeof(uint32_t)}};
}

llvm::StringRef spelling(TokenKind kind) {
  switch (kind) {
#define PUNCTUATOR(kind, spelling)                                                                           \
  case TokenKind::kind: return spelling;
#define KEYWORD(kind, spelling, when) PUNCTUATOR(kind, spelling)
#include "c/lex/token_kinds.def"
  default: return "";
  }
}

std::string diagnosticText(const Token& token) {
  constexpr size_t MaxShown = 40;
  if (token.is(TokenKind::EndOfFile)) return "the end of the file";
  if (token.is(TokenKind::EndOfDirective)) return "the end of the line";
  const llvm::StringRef text = token.text();
  return "'" + text.take_front(MaxShown).str() + (text.size() > MaxShown ? "...'" : "'");
}

} // namespace trefoil::c
