#include "c/lex/literals.h"
#include "c/lex/messages.h"
#include "target/c_types.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace trefoil::c {
namespace {

Encoding encodingOf(const Token& token) {
  const llvm::StringRef text = token.text();
  switch (text[0]) {
  case 'L': return Encoding::Wide;
  case 'U': return Encoding::Utf32;
  case 'u': return text[1] == '8' ? Encoding::Utf8 : Encoding::Utf16;
  default: return Encoding::Plain;
  }
}

llvm::StringRef betweenQuotes(const Token& token) {
  const llvm::StringRef text = token.text();
  return text.substr(text.find(text.back()) + 1).drop_back();
}

/// Turns the text of literals into code units.
class Decoder {
public:
  Decoder(Environment& env, Encoding encoding) : env_(env), unitSize_(unitSize(encoding)) {}

  void decode(const Token& token) {
    token_ = &token;
    for (rest_ = betweenQuotes(token); !rest_.empty();) {
      if (rest_.front() == '\\')
        decodeEscape();
      else
        decodePlainText(take(rest_.find('\\')));
    }
  }

  llvm::StringRef bytes() const { return bytes_; }

private:
  llvm::StringRef take(size_t count) { return std::exchange(rest_, rest_.substr(count)).substr(0, count); }

  void addUnit(uint32_t unit) {
    for (unsigned i = 0; i < unitSize_; ++i) bytes_.push_back(static_cast<char>(unit >> (8 * i)));
  }

  void decodePlainText(llvm::StringRef text) {
    if (unitSize_ == 1) return bytes_.append(text);
    // LLVM writes whole units, so they must be aligned.
    llvm::SmallVector<uint32_t> units(text.size());
    char* begin = reinterpret_cast<char*>(units.data());
    char* end = begin;
    const llvm::UTF8* invalid = nullptr;
    if (!llvm::ConvertUTF8toWide(unitSize_, text, end, invalid))
      env_.diagnostics.report(*token_, msg::InvalidUtf8);
    bytes_.append(begin, end);
  }

  void decodeEscape() {
    constexpr llvm::StringRef Letters = "abfnrtveE\\'\"?";
    constexpr llvm::StringRef Values = "\a\b\f\n\r\t\v\33\33\\'\"?";
    const char letter = rest_[1];
    if (llvm::StringRef("Nuxo").contains(letter) && rest_.substr(2).starts_with("{")) return decodeInBraces();
    if (letter == 'N') return refuse(take(2));
    if (letter == 'u' || letter == 'U') {
      const size_t length = letter == 'u' ? 6 : 10;
      const llvm::StringRef escape = take(std::min(length, rest_.find_if_not(llvm::isHexDigit, 2)));
      return escape.size() == length ? decodeUniversalName(escape, escape.substr(2)) : refuse(escape);
    }
    if (letter == 'x') {
      const llvm::StringRef escape = take(rest_.find_if_not(llvm::isHexDigit, 2));
      return decodeNumber(escape, escape.substr(2), 16);
    }
    if (letter >= '0' && letter <= '7') {
      const llvm::StringRef escape = take(std::min<size_t>(4, rest_.find_first_not_of("01234567", 1)));
      return decodeNumber(escape, escape.substr(1), 8);
    }
    const llvm::StringRef escape = take(2);
    const size_t index = Letters.find(letter);
    if (index == llvm::StringRef::npos) env_.diagnostics.report(markOf(escape), msg::UnknownEscape, escape);
    addUnit(index == llvm::StringRef::npos ? letter : Values[index]);
  }

  /// `\N{NAME}`, `\u{E9}`, `\x{41}` or `\o{101}`
  void decodeInBraces() {
    const llvm::StringRef escape = take(std::min(rest_.find('}'), rest_.size()) + 1);
    if (!escape.ends_with("}")) return refuse(escape);
    const llvm::StringRef inside = escape.drop_front(3).drop_back();
    switch (escape[1]) {
    case 'N': return addCharacter(escape, llvm::sys::unicode::nameToCodepointStrict(inside));
    case 'u': return decodeUniversalName(escape, inside);
    default: return decodeNumber(escape, inside, escape[1] == 'x' ? 16 : 8);
    }
  }

  void decodeNumber(llvm::StringRef escape, llvm::StringRef digits, unsigned base) {
    if (digits.empty() ||
        llvm::any_of(digits, [&](char digit) { return llvm::hexDigitValue(digit) >= base; }))
      return refuse(escape);
    uint64_t value = 0;
    if (digits.getAsInteger(base, value) || !llvm::isUIntN(8 * unitSize_, value))
      env_.diagnostics.report(markOf(escape), msg::EscapeOutOfRange, escape);
    addUnit(value);
  }

  void decodeUniversalName(llvm::StringRef escape, llvm::StringRef digits) {
    uint32_t code = 0;
    addCharacter(escape, digits.getAsInteger(16, code) ? std::nullopt : std::optional<char32_t>(code));
  }

  /// Before C23, a character of the basic set must be written as itself.
  void addCharacter(llvm::StringRef escape, std::optional<char32_t> code) {
    char utf8[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
    char* end = utf8;
    if (!code || !(*code >= 0xA0 || *code == '$' || *code == '@' || *code == '`' || env_.dialect.isC23()) ||
        !llvm::ConvertCodePointToUTF8(*code, end))
      return refuse(escape);
    decodePlainText({utf8, static_cast<size_t>(end - utf8)});
  }

  void refuse(llvm::StringRef escape) {
    env_.diagnostics.report(markOf(escape), msg::InvalidEscape, escape);
    addUnit('?');
  }

  Mark markOf(llvm::StringRef part) const {
    // The offsets of a pasted or stringized token mean nothing in the source.
    if (token_->location.isInMacro()) return *token_;
    const Location begin = token_->location + (part.begin() - token_->text().begin());
    return SourceRange{begin, begin + part.size()};
  }

  Environment& env_;
  unsigned unitSize_;
  const Token* token_ = nullptr;
  llvm::StringRef rest_;
  llvm::SmallString<128> bytes_;
};

} // namespace

CharacterLiteral readCharacter(Environment& env, const Token& token) {
  const Encoding encoding = encodingOf(token);
  Decoder decoder(env, encoding);
  decoder.decode(token);
  const llvm::StringRef bytes = decoder.bytes();
  if (bytes.empty()) env.diagnostics.report(token, msg::EmptyCharacter);

  uint32_t value = 0;
  if (bytes.size() <= unitSize(encoding)) {
    for (const char byte : llvm::reverse(bytes)) value = value << 8 | static_cast<uint8_t>(byte);
    if (encoding == Encoding::Plain && !env.source.unsignedChar)
      return {encoding, static_cast<int8_t>(value)};
    const bool isSigned = encoding == Encoding::Wide && cTypesOf(env.target.triple).isWideCharSigned;
    return {encoding, isSigned ? int64_t{static_cast<int32_t>(value)} : int64_t{value}};
  }
  if (encoding != Encoding::Plain || !llvm::isASCII(betweenQuotes(token)))
    env.diagnostics.report(token, msg::CharacterTooLarge);
  else if (bytes.size() != 4) // Four characters are the usual way to write a tag.
    env.diagnostics.report(token, msg::MultiCharacter);
  for (const char byte : bytes) value = value << 8 | static_cast<uint8_t>(byte);
  return {encoding, static_cast<int32_t>(value)};
}

StringLiteral readString(Environment& env, llvm::ArrayRef<Token> tokens) {
  Encoding encoding = Encoding::Plain;
  for (const Token& token : tokens) {
    const Encoding own = encodingOf(token);
    if (encoding == Encoding::Plain)
      encoding = own;
    else if (own != Encoding::Plain && own != encoding)
      env.diagnostics.report(token, msg::MixedEncodings);
  }
  if (const llvm::StringRef text = betweenQuotes(tokens[0]);
      tokens.size() == 1 && unitSize(encoding) == 1 && !text.contains('\\'))
    return {encoding, text};

  Decoder decoder(env, encoding);
  for (const Token& token : tokens) decoder.decode(token);
  return {encoding, env.arena.copyText(decoder.bytes())};
}

std::string quoted(llvm::StringRef text) {
  std::string result = "\"";
  for (const unsigned char c : text) {
    if (c == '"' || c == '\\')
      result += {'\\', static_cast<char>(c)};
    else if (c == '\n')
      result += "\\n";
    else if (c < ' ' || c == 0x7F)
      result += {'\\', llvm::hexdigit(c >> 6), llvm::hexdigit(c >> 3 & 7), llvm::hexdigit(c & 7)};
    else
      result += static_cast<char>(c);
  }
  return result + '"';
}

void reportStray(Environment& env, const Token& token) {
  const llvm::StringRef text = token.text();
  if (const size_t quote = text.find_first_of("\"'"); quote != llvm::StringRef::npos)
    env.diagnostics.report(token, msg::UnterminatedLiteral, text.substr(quote, 1));
  else if (text.size() == 1 && !llvm::isPrint(text[0]))
    env.diagnostics.report(token, msg::StrayCharacter, "byte 0x" + llvm::toHex(text));
  else
    env.diagnostics.report(token, msg::StrayCharacter, diagnosticText(token));
}

} // namespace trefoil::c
