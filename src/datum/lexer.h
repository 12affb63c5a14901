#pragma once

// Cuts UTF-8 text into Scheme's tokens. It looks at most one byte past a token, and only if the token could
// go on, so a terminal is never asked for more than the datum needs.

#include "datum/read_error.h"
#include "datum/value.h"

#include <string>
#include <string_view>

namespace trefoil::datum {

/// A whole text, or with `refill` a stream. The lexer moves `next` past what it has taken.
struct Input {
  const char* next = nullptr;
  const char* end = nullptr;
  /// Called only when `next` has reached `end`. Points them at one or more new bytes, which may be anywhere
  /// and may end inside a character, or returns false. After that the same lexer does not call it again.
  bool (*refill)(Input&) = nullptr;
  void* source = nullptr; ///< For `refill`.
  bool foldsCase = false; ///< #!fold-case and #!no-fold-case change this.
};

struct Token {
  enum class Kind : uint8_t {
    End,
    Error,
    Word, ///< A fixnum, a character or a boolean.
    Flonum,
    Number, ///< Any number that takes big or complex arithmetic to work out.
    String,
    Symbol,
    OpenList,
    OpenVector,
    OpenBytevector,
    Close,
    Dot,
    Quote,
    Quasiquote,
    Unquote,
    UnquoteSplicing,
    DatumComment,
    Label,
    LabelUse,
  };

  Kind kind = Kind::End;
  char closer = 0; ///< Of an opener, and of Close.
  Span span;
  Value word{}; ///< Also the number of a label, as a fixnum.
  double flonum = 0;
  std::string_view text; ///< Of a Number, String or Symbol, without escapes. It lasts until the next token.
};

class Lexer {
public:
  explicit Lexer(Input& input) : input_(input), endOffset_(input.end - input.next) {}

  /// Skips blanks, directives, and comments other than `#;`.
  const Token& next();
  /// Explains a token of Kind::Error.
  ReadError& error() { return error_; }
  size_t gatheredSize() const { return gathered_.size(); }

private:
  using Kind = Token::Kind;
  using Problem = ReadError::Problem;
  static constexpr int NoByte = -1;

  size_t offset() const { return endOffset_ - (input_.end - input_.next); }
  bool refill();
  int peek() { return input_.next != input_.end || refill() ? static_cast<uint8_t>(*input_.next) : NoByte; }
  bool take(char byte);
  template <typename Test> void skipWhile(Test test);
  std::string_view takeAtom();
  void gatherAtom();
  Kind fail(Problem problem, std::string_view culprit = {}) {
    return fail(problem, {token_.span.begin, offset()}, culprit);
  }
  Kind fail(Problem problem, Span span, std::string_view culprit = {});
  bool checkUtf8(std::string_view justTaken);

  Kind scan();
  Kind bracket(Kind kind, char closer);
  Kind word(Value value);
  Kind symbol(std::string_view name);
  Kind numberOrSymbol(std::string_view text);
  Kind number(std::string_view text);
  Kind stray(char byte);
  std::string_view folded(std::string_view text);

  // In hash_tokens.cpp. The `#` has been taken.
  Kind afterHash();
  Kind hashWord();
  Kind character();
  Kind label();
  bool skipBlockComment();
  bool skipDirective();

  // In quoted_text.cpp. The opening quote has been taken.
  Kind quoted(Kind kind, char quote);
  bool gatherPlainText(char quote);
  bool escape();
  bool hexEscape(size_t begin);
  bool takeLineEnd();

  Input& input_;
  size_t endOffset_;
  bool hasEnded_ = false;
  Token token_;
  std::string gathered_; ///< The text of a token that has escapes, or that straddles a refill.
  ReadError error_;
};

inline bool Lexer::take(char byte) {
  if (peek() != byte) return false;
  ++input_.next;
  return true;
}

template <typename Test> void Lexer::skipWhile(Test test) {
  do {
    const char* next = input_.next;
    while (next != input_.end && test(*next)) ++next;
    input_.next = next;
  } while (input_.next == input_.end && refill());
}

} // namespace trefoil::datum
