#include "c/lex/lexer.h"

#include "c/lex/characters.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

namespace trefoil::c {
namespace {

using enum TokenKind;

/// For each byte, the token that it begins if that is known from the byte alone; otherwise Stray.
constexpr std::array<TokenKind, 256> KindByFirstByte = [] {
  std::array<TokenKind, 256> kinds{};
  kinds.fill(Stray);
  for (int c = 'a'; c <= 'z'; ++c) kinds[c] = kinds[c - 'a' + 'A'] = Identifier;
  kinds['_'] = Identifier;
  kinds['('] = LeftParen;
  kinds[')'] = RightParen;
  kinds['['] = LeftBracket;
  kinds[']'] = RightBracket;
  kinds['{'] = LeftBrace;
  kinds['}'] = RightBrace;
  kinds[';'] = Semicolon;
  kinds[','] = Comma;
  kinds['?'] = Question;
  kinds['~'] = Tilde;
  return kinds;
}();

bool isNameByte(char c) { return KindByFirstByte[static_cast<uint8_t>(c)] == Identifier || llvm::isDigit(c); }

bool isEncodingPrefix(llvm::StringRef text, char quote, const Dialect& dialect) {
  if (text == "L") return true;
  if (!dialect.isC11() && !(dialect.gnu && dialect.isC99())) return false;
  return text == "u" || text == "U" || (text == "u8" && (quote == '"' || dialect.isC23()));
}

} // namespace

Token Lexer::next() {
  const char* p = cursor_;
  uint8_t flags = p == begin_ ? Token::StartOfLine : 0;
  for (;;) {
    // One space or none is the common case, and too irregular to branch on.
    const bool hasSpace = *p == ' ';
    p += hasSpace;
    flags |= hasSpace * Token::LeadingSpace;

    const TokenKind kind = KindByFirstByte[static_cast<uint8_t>(*p)];
    if (kind == Identifier) return lexName(flags, p);
    if (kind != Stray) return makeToken(kind, flags, p, p + 1);

    if (*p == '\n') {
      if (inDirective_) return makeToken(EndOfDirective, flags, p, p);
      flags |= Token::Spacing;
      p = findByte(p + 1,
                   [](ByteVector bytes) { return (bytes != ' ') & (bytes != '\t') & (bytes != '\n'); });
    } else if (isBlank(*p)) {
      flags |= Token::LeadingSpace;
      p = findByte(p + 1, [](ByteVector bytes) { return (bytes != ' ') & (bytes != '\t'); });
    } else if (*p == '/' && (p[1] == '*' || (p[1] == '/' && startsLineComment(p, p + 2)))) {
      flags |= Token::LeadingSpace;
      p = p[1] == '*' ? skipBlockComment(p, p + 2) : skipLineComment(p + 2);
    } else if (const char* after = afterSplice(p)) {
      p = after;
    } else {
      return lexOperator(flags, p);
    }
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Token Lexer::lexName(uint8_t flags, const char* begin) {
  const char* end = skipAsciiNameCharacters(begin + 1);
  if (LLVM_UNLIKELY(*end == '"' || *end == '\'' || *end == '\\' || *end == '$' || *end < 0)) {
    if (*end != '"' && *end != '\'') return lexExtendedName(flags, begin);
    if (isEncodingPrefix({begin, static_cast<size_t>(end - begin)}, *end, env_->dialect))
      return lexQuoted(flags, begin, end);
  }
  Name* name = env_->names.internPadded(begin, end - begin);
  Token token = makeToken(name->keyword, flags, begin, end);
  token.name = name;
  return token;
}

/// Ends a token that a splice could continue, or that could be very long.
inline Token Lexer::finishToken(TokenKind kind, uint8_t flags, const char* begin, const char* end) {
  if (LLVM_UNLIKELY(*end == '\\') && afterSplice(end)) return lexSpliced(flags, begin);
  if (LLVM_LIKELY(end - begin < Token::LongText)) return makeToken(kind, flags, begin, end);
  cursor_ = end;
  Token token =
      Token::withText(env_->arena, kind, locationOf(begin), {begin, static_cast<size_t>(end - begin)});
  token.flags = flags;
  return token;
}

Token Lexer::lexNumber(uint8_t flags, const char* begin) {
  const char* p = begin + 1;
  for (;; ++p) {
    if (isNameByte(*p) || *p == '.') continue;
    const char previous = llvm::toLower(p[-1]);
    const bool isExponentSign = (*p == '+' || *p == '-') && (previous == 'e' || previous == 'p');
    const bool isSeparator = *p == '\'' && env_->dialect.isC23() && isNameByte(p[1]);
    if (!isExponentSign && !isSeparator) return finishToken(Number, flags, begin, p);
  }
}

Token Lexer::lexQuoted(uint8_t flags, const char* begin, const char* quote) {
  for (const char* p = quote + 1;; ++p) {
    p = findAnyOf<'"', '\'', '\\', '\n'>(p);
    if (*p == *quote) return finishToken(*p == '"' ? String : Character, flags, begin, p + 1);
    if (*p == '\n' || p >= end_) return finishToken(Stray, flags, begin, std::min(p, end_));
    if (*p != '\\') continue;
    if (afterSplice(p) || afterSplice(p + 1)) return lexSpliced(flags, begin);
    ++p;
  }
}

/// Reads the longest operator, or whatever else begins here.
Token Lexer::lexOperator(uint8_t flags, const char* begin) {
  const char second = begin[1];
  const auto token = [&](TokenKind kind, int length) {
    return finishToken(kind, flags, begin, begin + length);
  };
  const auto orAssignment = [&](TokenKind plain, TokenKind assignment, int length = 1) {
    const bool assigns = begin[length] == '=';
    return token(assigns ? assignment : plain, length + assigns);
  };

  switch (*begin) {
  case '0' ... '9': return lexNumber(flags, begin);
  case '"':
  case '\'': return lexQuoted(flags, begin, begin);
  case '=': return orAssignment(Equal, EqualEqual);
  case '!': return orAssignment(Exclaim, ExclaimEqual);
  case '*': return orAssignment(Star, StarEqual);
  case '/': return orAssignment(Slash, SlashEqual);
  case '^': return orAssignment(Caret, CaretEqual);
  case '+': return second == '+' ? token(PlusPlus, 2) : orAssignment(Plus, PlusEqual);
  case '&': return second == '&' ? token(AmpAmp, 2) : orAssignment(Amp, AmpEqual);
  case '|': return second == '|' ? token(PipePipe, 2) : orAssignment(Pipe, PipeEqual);
  case '#': return second == '#' ? token(HashHash, 2) : token(hashKind(flags), 1);
  case ':': return second == '>' ? token(RightBracket, 2) : token(Colon, 1);
  case '-':
    if (second == '>') return token(Arrow, 2);
    return second == '-' ? token(MinusMinus, 2) : orAssignment(Minus, MinusEqual);
  case '>':
    if (second == '>') return orAssignment(GreaterGreater, GreaterGreaterEqual, 2);
    return orAssignment(Greater, GreaterEqual);
  case '<':
    if (second == '<') return orAssignment(LessLess, LessLessEqual, 2);
    if (second == ':' || second == '%') return token(second == ':' ? LeftBracket : LeftBrace, 2);
    return orAssignment(Less, LessEqual);
  case '%':
    if (second == '>') return token(RightBrace, 2);
    if (second != ':') return orAssignment(Percent, PercentEqual);
    if (begin[2] == '%' && afterSplice(begin + 3)) return lexSpliced(flags, begin);
    return begin[2] == '%' && begin[3] == ':' ? token(HashHash, 4) : token(hashKind(flags), 2);
  case '.':
    if (llvm::isDigit(second)) return lexNumber(flags, begin);
    if (second == '.' && afterSplice(begin + 2)) return lexSpliced(flags, begin);
    return second == '.' && begin[2] == '.' ? token(Ellipsis, 3) : token(Dot, 1);
  default:
    if (begin >= end_) return makeToken(inDirective_ ? EndOfDirective : EndOfFile, flags, end_, end_);
    return lexUnusual(flags, begin);
  }
}

} // namespace trefoil::c
