#include "kaleidoscope/lex/lexer.h"

#include "kaleidoscope/messages.h"

#include <llvm/ADT/StringExtras.h>

#include <charconv>

namespace trefoil::kaleidoscope {
namespace {

bool isInName(char byte) { return llvm::isAlnum(byte) || byte == '_'; }
bool isInNumber(char byte) { return llvm::isDigit(byte) || byte == '.'; }

/// 0 if the text does not begin with an exponent, as in `1else`.
size_t exponentLength(llvm::StringRef text) {
  llvm::StringRef rest = text;
  if (!rest.consume_front_insensitive("e")) return 0;
  if (!rest.consume_front("+")) rest.consume_front("-");
  if (rest.empty() || !llvm::isDigit(rest.front())) return 0;
  return text.size() - rest.drop_while(isInNumber).size();
}

} // namespace

llvm::StringRef nameOf(TokenKind kind) {
  switch (kind) {
  case TokenKind::End: return "end";
  case TokenKind::Name: return "name";
  case TokenKind::Keyword: return "keyword";
  case TokenKind::Number: return "number";
  case TokenKind::Operator: return "operator";
  case TokenKind::Punctuation: return "punctuation";
  case TokenKind::Invalid: return "invalid";
  }
  llvm_unreachable("unknown kind of token");
}

Token Lexer::next() {
  skipBlanksAndComments();
  if (rest_.empty()) return take(TokenKind::End, 0);
  const char first = rest_.front();
  if (isInNumber(first)) return number();
  if (isInName(first)) return word();
  if (llvm::StringRef("(),;").contains(first)) return take(TokenKind::Punctuation, 1);
  if (llvm::isPunct(first)) return take(TokenKind::Operator, 1);
  // The bytes of a character outside ASCII stay together.
  const size_t length = rest_.take_until([](char byte) { return llvm::isASCII(byte); }).size();
  return take(TokenKind::Invalid, std::max<size_t>(length, 1));
}

/// A `#!` line is a comment like any other, and a carriage return is a blank.
void Lexer::skipBlanksAndComments() {
  llvm::StringRef text = rest_.ltrim();
  while (text.starts_with("#")) text = text.split('\n').second.ltrim();
  here_ = here_ + (rest_.size() - text.size());
  rest_ = text;
}

Token Lexer::take(TokenKind kind, size_t length) {
  const Token token{kind, rest_.take_front(length), here_};
  rest_ = rest_.drop_front(length);
  here_ = here_ + length;
  return token;
}

Token Lexer::word() {
  const llvm::StringRef text = rest_.take_while(isInName);
  return take(llvm::is_contained(Keywords, text) ? TokenKind::Keyword : TokenKind::Name, text.size());
}

Token Lexer::number() {
  const size_t digits = rest_.take_while(isInNumber).size();
  Token token = take(TokenKind::Number, digits + exponentLength(rest_.drop_front(digits)));
  const auto [end, error] = std::from_chars(token.text.begin(), token.text.end(), token.value);
  if (error != std::errc() || end != token.text.end()) token.kind = TokenKind::Invalid;
  return token;
}

void reportInvalid(const Token& token, Diagnostics& diagnostics) {
  if (token.text.starts_with("\xFF\xFE") || token.text.starts_with("\xFE\xFF"))
    diagnostics.report(token.range(), msg::WideText);
  else
    diagnostics.report(token.range(),
                       isInNumber(token.text.front()) ? msg::InvalidNumber : msg::StrayCharacter, token.text);
}

} // namespace trefoil::kaleidoscope
