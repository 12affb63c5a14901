#pragma once

#include "support/diagnostics.h"

namespace trefoil::kaleidoscope {

enum class TokenKind : uint8_t {
  End,
  Name,
  Keyword,
  Number,
  Operator,
  Punctuation, ///< ( ) , ;
  Invalid,
};

llvm::StringRef nameOf(TokenKind kind);

struct Token {
  TokenKind kind = TokenKind::End;
  llvm::StringRef text;
  Location location;
  double value = 0; ///< Of a number.

  SourceRange range() const { return {location, location + text.size()}; }
};

inline constexpr llvm::StringRef Keywords[] = {"binary", "def", "else", "extern", "for",
                                               "if",     "in",  "then", "unary",  "var"};

/// Cuts text into tokens. It reports nothing: the parser reads one token ahead, and at a prompt a fault in
/// that token may belong to the next item.
class Lexer {
public:
  /// `start` is the location of the text's first byte.
  Lexer(llvm::StringRef text, Location start) : rest_(text), here_(start) {}

  Token next();

private:
  void skipBlanksAndComments();
  Token take(TokenKind kind, size_t length);
  Token word();
  Token number();

  llvm::StringRef rest_;
  Location here_;
};

/// Says what is wrong with a token of the kind Invalid.
void reportInvalid(const Token& token, Diagnostics& diagnostics);

} // namespace trefoil::kaleidoscope
