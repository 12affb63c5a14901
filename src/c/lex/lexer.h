#pragma once

#include "c/environment.h"
#include "c/lex/token.h"

namespace trefoil::c {

/// Cuts padded text into preprocessing tokens. It is a small value: copy it to look ahead.
///
/// Line splices and characters beyond ASCII are rare inside a token, so the fast path only notices that it
/// ran into one; lexer_unusual.cpp then reads that token again. lexer_skipping.cpp passes over text whose
/// tokens nobody needs.
class Lexer {
public:
  Lexer(Environment& env, llvm::StringRef text, Location start)
      : env_(&env), cursor_(text.begin()), begin_(text.begin()), end_(text.end()), start_(start) {}

  /// Reads `text` as the rest of a directive.
  static Lexer forLine(Environment& env, llvm::StringRef text, Location start) {
    Lexer lexer(env, text, start);
    lexer.beginDirective();
    return lexer;
  }

  Token next();
  Token peek() const { return Lexer(*this).next(); }

  const char* remainingText() const { return cursor_; }
  Location location() const { return locationOf(cursor_); }

  /// From here on the end of the line is a token, and the lexer stays there until endDirective.
  void beginDirective() { inDirective_ = true; }
  void endDirective() {
    if (*cursor_ != '\n') skipLine();
    inDirective_ = false;
  }

  struct Line {
    llvm::StringRef text;
    bool hasHash;
  };
  /// Moves to the end of the logical line.
  Line skipLine();
  /// Moves to the next directive, or else to the end of the text.
  void skipToDirective();
  /// Reads `<name>` or `"name"`, where backslashes and comments mean nothing, as one String.
  std::optional<Token> headerName();

private:
  Location locationOf(const char* byte) const { return start_ + (byte - begin_); }
  TokenKind hashKind(uint8_t flags) const {
    return (flags & Token::StartOfLine) && !inDirective_ ? TokenKind::Directive : TokenKind::Hash;
  }
  Token makeToken(TokenKind kind, uint8_t flags, const char* begin, const char* end);
  Token finishToken(TokenKind kind, uint8_t flags, const char* begin, const char* end);
  Token lexName(uint8_t flags, const char* begin);
  Token lexNumber(uint8_t flags, const char* begin);
  Token lexQuoted(uint8_t flags, const char* begin, const char* quote);
  Token lexOperator(uint8_t flags, const char* begin);

  Token lexUnusual(uint8_t flags, const char* begin);
  Token lexSpliced(uint8_t flags, const char* begin);
  Token lexExtendedName(uint8_t flags, const char* begin);
  Token withFlags(Token token, uint8_t flags) const;
  Token resumeAt(const char* position, uint8_t flags);

  bool startsLineComment(const char* slash, const char* body) const;
  const char* skipBlockComment(const char* opening, const char* body);
  const char* skipLineComment(const char* body) const;
  const char* skipQuoted(const char* quote) const;
  const char* skipIfComment(const char* slash);

  Environment* env_;
  const char* cursor_;
  const char* begin_;
  const char* end_;
  Location start_;
  bool inDirective_ = false;
};

inline Token Lexer::makeToken(TokenKind kind, uint8_t flags, const char* begin, const char* end) {
  cursor_ = end;
  return {kind, flags, static_cast<uint16_t>(end - begin), locationOf(begin), {begin}};
}

} // namespace trefoil::c
