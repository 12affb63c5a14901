// The lexer's slow paths: line splices inside a token, and characters beyond ASCII.

#include "c/lex/characters.h"
#include "c/lex/lexer.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/ConvertUTF.h>

namespace trefoil::c {
namespace {

struct ExtendedCharacter {
  uint32_t code = 0; ///< 0 if there is none.
  unsigned length = 1;
};

/// Reads `$`, UTF-8, or a universal character name.
ExtendedCharacter readExtended(const char* text) {
  if (*text == '$') return {'$'};
  if (*text == '\\' && (text[1] == 'u' || text[1] == 'U')) {
    const unsigned digits = text[1] == 'u' ? 4 : 8;
    uint32_t code = 0;
    if (llvm::StringRef(text + 2, digits).getAsInteger(16, code)) return {};
    return {code, digits + 2};
  }
  const auto* begin = reinterpret_cast<const llvm::UTF8*>(text);
  const llvm::UTF8* end = begin;
  llvm::UTF32 code = 0;
  if (*begin < 0x80 ||
      llvm::convertUTF8Sequence(&end, begin + 4, &code, llvm::strictConversion) != llvm::conversionOK)
    return {};
  return {code, static_cast<unsigned>(end - begin)};
}

/// These arrive with text pasted from web pages, and with files joined by `cat`.
bool isUnicodeSpace(uint32_t code) {
  return code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000 ||
         code == 0xFEFF;
}

/// The ranges of C11's annex D, and `$` except in assembly, where `$SIZE` is an operand that holds a macro.
bool isAllowedInName(const Environment& env, uint32_t code) {
  if (code == '$') return !env.source.isAssembly;
  constexpr std::pair<uint32_t, uint32_t> Ranges[] = {
      {0xA8, 0xA8},     {0xAA, 0xAA},      {0xAD, 0xAD},     {0xAF, 0xAF},     {0xB2, 0xB5},
      {0xB7, 0xBA},     {0xBC, 0xBE},      {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x167F},
      {0x1681, 0x180D}, {0x180F, 0x1FFF},  {0x200C, 0x200D}, {0x203F, 0x2040}, {0x2054, 0x2054},
      {0x2070, 0x218F}, {0x2460, 0x24FF},  {0x2776, 0x2793}, {0x2C00, 0x2DFF}, {0x2E80, 0x2FFF},
      {0x3004, 0x3007}, {0x3021, 0x302F},  {0x3031, 0xD7FF}, {0xF900, 0xFDCF}, {0xFDF0, 0xFEFE},
      {0xFF00, 0xFFFD}, {0x10000, 0xEFFFD}};
  return llvm::any_of(Ranges, [&](auto range) { return code >= range.first && code <= range.second; });
}

} // namespace

Token Lexer::withFlags(Token token, uint8_t flags) const {
  token.flags = flags;
  if (token.is(TokenKind::Hash)) token.kind = hashKind(flags);
  return token;
}

/// Goes on after something that counts as white space.
Token Lexer::resumeAt(const char* position, uint8_t flags) {
  cursor_ = position;
  const Token token = next();
  return withFlags(token, token.flags | flags | Token::LeadingSpace);
}

Token Lexer::lexUnusual(uint8_t flags, const char* begin) {
  const ExtendedCharacter character = readExtended(begin);
  if (isAllowedInName(*env_, character.code)) return lexExtendedName(flags, begin);
  if (isUnicodeSpace(character.code)) return resumeAt(begin + character.length, flags);
  return makeToken(TokenKind::Stray, flags, begin, begin + character.length);
}

Token Lexer::lexExtendedName(uint8_t flags, const char* begin) {
  llvm::SmallString<64> text;
  const char* p = begin;
  for (;;) {
    const char* asciiEnd = skipAsciiNameCharacters(p);
    text.append(std::exchange(p, asciiEnd), asciiEnd);
    if (afterSplice(p)) return lexSpliced(flags, begin);
    const ExtendedCharacter character = readExtended(p);
    if (!isAllowedInName(*env_, character.code)) break;
    char utf8[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
    char* utf8End = utf8;
    llvm::ConvertCodePointToUTF8(character.code, utf8End);
    text.append(utf8, utf8End);
    p += character.length;
  }
  Name* name = env_->names.intern(text);
  Token token = makeToken(name->keyword, flags, begin, p);
  token.name = name;
  return token;
}

/// Lexes a copy of the text with its splices removed, then finds the matching place in the original.
Token Lexer::lexSpliced(uint8_t flags, const char* begin) {
  const auto skipClean = [&](size_t count) {
    const char* p = begin;
    for (; count != 0; --count) p = skipSplices(p) + 1;
    return p;
  };

  // The copy grows until the token ends well inside it, so that the cost follows the token and not the line.
  constexpr size_t Lookahead = 16;
  llvm::SmallString<128> clean;
  const char* source = begin;
  for (size_t wanted = 4 * Lookahead;; wanted *= 2) {
    for (source = skipSplices(source); clean.size() < wanted && source < end_ && *source != '\n';
         source = skipSplices(source + 1))
      clean += *source;
    if (clean.starts_with("/*")) return resumeAt(skipBlockComment(begin, skipClean(2)), flags);
    if (clean.starts_with("//") && startsLineComment(begin, skipClean(2)))
      return resumeAt(skipLineComment(skipClean(2)), flags);

    const llvm::StringRef copy = env_->arena.copyText(clean);
    Lexer lexer = forLine(*env_, copy, locationOf(begin));
    const Token token = lexer.next();
    const size_t used = lexer.cursor_ - copy.begin();
    if (clean.size() == wanted && used + Lookahead > wanted) continue;
    cursor_ = skipClean(used);
    return withFlags(token, flags);
  }
}

} // namespace trefoil::c
