// The part of the lexer for strings, and for symbols between bars.

#include "datum/lexer.h"
#include "datum/number_syntax.h"
#include "datum/spelling.h"
#include "datum/utf8.h"

#include <algorithm>

namespace trefoil::datum {
namespace {

const char* findSpecial(const char* begin, const char* end, char quote) {
  return std::find_if(begin, end, [=](char byte) { return byte == quote || byte == '\\' || byte == '\r'; });
}

bool isIntralineBlank(char byte) { return byte == ' ' || byte == '\t'; }

} // namespace

Token::Kind Lexer::quoted(Kind kind, char quote) {
  const char* special = findSpecial(input_.next, input_.end, quote);
  if (special != input_.end && *special == quote) [[likely]] {
    token_.text = {input_.next, special};
    input_.next = special;
    const bool isValid = checkUtf8(token_.text);
    ++input_.next;
    return isValid ? kind : Kind::Error;
  }

  gathered_.clear();
  for (;;) {
    // As above, the closing quote is taken even after an error, or the next `read` would begin a string with
    // it.
    const bool isValid = gatherPlainText(quote);
    const bool hasEnded = take(quote);
    if (!isValid) return Kind::Error;
    if (hasEnded) break;
    if (takeLineEnd()) {
      gathered_ += '\n';
    } else if (!take('\\') || peek() == NoByte) {
      return fail(Problem::UnclosedText, {token_.span.begin, token_.span.begin + 1}, {&quote, 1});
    } else if (!escape()) {
      return Kind::Error;
    }
  }
  token_.text = gathered_;
  return kind;
}

bool Lexer::gatherPlainText(char quote) {
  const size_t start = gathered_.size();
  do {
    const char* special = findSpecial(input_.next, input_.end, quote);
    gathered_.append(input_.next, special);
    input_.next = special;
  } while (input_.next == input_.end && refill());
  return checkUtf8(std::string_view(gathered_).substr(start));
}

/// The backslash has been taken, and a byte follows it.
bool Lexer::escape() {
  const size_t begin = offset() - 1;
  const char letter = *input_.next;
  if (classOf(letter) == ByteClass::Blank) {
    skipWhile(isIntralineBlank);
    if (takeLineEnd() || peek() == NoByte) {
      skipWhile(isIntralineBlank);
      return true;
    }
  } else {
    ++input_.next;
    if (lowerAscii(letter) == 'x') return hexEscape(begin);
    if (const std::optional<char> meaning = escapedBy(letter)) {
      gathered_ += *meaning;
      return true;
    }
  }
  gathered_ = letter;
  while (peek() >= 0x80 && peek() < 0xc0) gathered_ += *input_.next++;
  fail(Problem::UnknownEscape, {begin, offset()}, gathered_);
  return false;
}

bool Lexer::hexEscape(size_t begin) {
  uint64_t code = 0;
  while (peek() != NoByte && digitValue(*input_.next) < 16)
    code = std::min<uint64_t>(code * 16 + digitValue(*input_.next++), UINT32_MAX);
  const bool isWellFormed = offset() > begin + 2 && take(';');
  if (!isWellFormed || !isScalarValue(code)) {
    fail(isWellFormed ? Problem::NotScalarValue : Problem::BadHexEscape, {begin, offset()});
    return false;
  }
  appendUtf8(gathered_, code);
  return true;
}

bool Lexer::takeLineEnd() {
  const bool hasReturn = take('\r');
  return take('\n') || hasReturn;
}

} // namespace trefoil::datum
