// Passing over comments, macro bodies and excluded groups, a vector of bytes at a time.

#include "c/lex/characters.h"
#include "c/lex/lexer.h"
#include "c/lex/messages.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

/// Whether an apostrophe after this text separates digits.
bool isInNumber(llvm::StringRef before) {
  size_t start = before.size();
  while (start > 0 && (llvm::isAlnum(before[start - 1]) || before[start - 1] == '_')) --start;
  if (start == before.size()) return false;
  return llvm::isDigit(before[start]) ||
         (start > 0 && before[start - 1] == '\'' && isInNumber(before.take_front(start - 1)));
}

} // namespace

/// `body` follows `//`. Strict C89 takes those as comments only where no valid program has them, so `a//**/2`
/// divides.
bool Lexer::startsLineComment(const char* slash, const char* body) const {
  return env_->dialect.gnu || env_->dialect.isC99() || *skipSplices(body) != '*' ||
         env_->sources.isInSystemHeader(locationOf(slash));
}

const char* Lexer::skipBlockComment(const char* opening, const char* body) {
  for (const char* p = body; (p = findAnyOf<'/'>(p)) < end_; ++p) {
    if (*p != '/') continue;
    const char* before = p;
    while (before > body && before[-1] == '\n')
      if (const char* splice = spliceEndingAt(before - 1, body))
        before = splice;
      else
        break;
    if (before > body && before[-1] == '*') return p + 1;
  }
  env_->diagnostics.report(SourceRange{locationOf(opening), locationOf(body)}, msg::UnterminatedComment);
  env_->diagnostics.giveUp();
  return end_;
}

const char* Lexer::skipLineComment(const char* body) const {
  for (const char* p = body; (p = findAnyOf<'\n'>(p)) < end_; ++p)
    if (*p == '\n' && !spliceEndingAt(p, body)) return p;
  return end_;
}

/// An apostrophe in excluded text often has no partner, so a literal also ends with its line.
const char* Lexer::skipQuoted(const char* quote) const {
  if (*quote == '\'' && env_->dialect.isC23() && isInNumber({begin_, static_cast<size_t>(quote - begin_)}))
    return quote + 1;
  for (const char* p = quote + 1; (p = findAnyOf<'"', '\'', '\\', '\n'>(p)) < end_;) {
    if (*p == *quote) return p + 1;
    if (*p == '\n') return p;
    if (const char* after = afterSplice(p))
      p = after;
    else
      p = *p == '\\' ? skipSplices(p + 1) + 1 : p + 1;
  }
  return end_;
}

/// Returns the end of the comment that `slash` begins, or else the byte after it.
const char* Lexer::skipIfComment(const char* slash) {
  const char* second = skipSplices(slash + 1);
  if (*second == '*') return skipBlockComment(slash, second + 1);
  return *second == '/' && startsLineComment(slash, second + 1) ? skipLineComment(second + 1) : slash + 1;
}

Lexer::Line Lexer::skipLine() {
  const char* p = cursor_;
  bool hasHash = false;
  while ((p = findAnyOf<'\n', '/', '"', '\'', '#', '%'>(p)) < end_) {
    if (*p == '\n' && !spliceEndingAt(p, cursor_)) break;
    hasHash |= *p == '#' || *p == '%';
    if (*p == '/')
      p = skipIfComment(p);
    else
      p = *p == '"' || *p == '\'' ? skipQuoted(p) : p + 1;
  }
  p = std::min(p, end_);
  const char* begin = std::exchange(cursor_, p);
  return {{begin, static_cast<size_t>(p - begin)}, hasHash};
}

/// Looks only at the few bytes that matter, and decides whether a `#` begins its line by looking back.
void Lexer::skipToDirective() {
  // A comment at the start of a line leaves the line still empty.
  const char* commentEnd = nullptr;
  const char* commentLine = nullptr;
  const auto newlineBefore = [&](const char* p) -> const char* {
    for (;;) {
      while (p > cursor_ && isBlank(p[-1])) --p;
      if (p == commentEnd) return commentLine;
      if (p == cursor_ || p[-1] != '\n') return nullptr;
      const char* splice = spliceEndingAt(p - 1, cursor_);
      if (!splice) return p - 1;
      p = splice;
    }
  };

  for (const char* p = cursor_; (p = findAnyOf<'#', '%', '/', '"', '\''>(p)) < end_;) {
    if (*p == '"' || *p == '\'') {
      p = skipQuoted(p);
    } else if (*p == '/') {
      const char* after = skipIfComment(p);
      if (after != p + 1 && *after != '\n') {
        commentLine = newlineBefore(p);
        commentEnd = after;
      }
      p = after;
    } else if (const char* newline = *p == '#' || (*p == '%' && p[1] == ':') ? newlineBefore(p) : nullptr) {
      cursor_ = newline;
      return;
    } else {
      ++p;
    }
  }
  cursor_ = end_;
}

std::optional<Token> Lexer::headerName() {
  const Token first = peek();
  const char* begin = begin_ + (first.location.raw - start_.raw);
  if (first.isEnd() || (*begin != '<' && *begin != '"')) return std::nullopt;
  const char* close = *begin == '<' ? findAnyOf<'>', '\n'>(begin + 1) : findAnyOf<'"', '\n'>(begin + 1);
  if (*close == '\n' || *close == 0 || close - begin >= Token::LongText - 1) return std::nullopt;
  return makeToken(TokenKind::String, first.flags, begin, close + 1);
}

} // namespace trefoil::c
