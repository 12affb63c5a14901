#pragma once

// The values of number, character and string tokens. After an error they give a harmless value.

#include "c/environment.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {

/// The widest integer that LLVM has.
inline constexpr unsigned MaxBitIntWidth = 1 << 23;

struct NumberLiteral {
  enum class Kind : uint8_t { Integer, Float16, Float, Double, LongDouble, Float128 };

  Kind kind = Kind::Integer;
  bool isDecimal = true;
  bool isUnsigned = false; ///< By its suffix.
  bool isImaginary = false;
  bool isBitPrecise = false; ///< `wb`; `value` may then be only the low bits.
  uint8_t longs = 0;         ///< How many `l`s its suffix has.
  uint64_t value = 0;        ///< Of an integer.
};

NumberLiteral readNumber(Environment& env, const Token& token);
/// The whole value of a token that readNumber found to be bit-precise.
llvm::APInt readWideInteger(Environment& env, const Token& token, bool isSigned);
/// A short way for the commonest numbers: the value of one that is plainly an `int`.
inline std::optional<uint32_t> readSmallInteger(const Token& token) {
  const llvm::StringRef text(token.characters, token.length);
  const bool isHex = text.size() > 2 && text[0] == '0' && text[1] == 'x';
  if (text.size() > 9 || (text[0] == '0' && text.size() > 1 && !isHex)) return std::nullopt;
  const unsigned base = isHex ? 16 : 10;
  uint32_t value = 0;
  for (const char character : text.drop_front(isHex ? 2 : 0)) {
    const unsigned digit = llvm::hexDigitValue(character);
    if (digit >= base) return std::nullopt;
    value = value * base + digit;
  }
  return value;
}
/// The value of a token that readNumber found to be floating.
llvm::APFloat readFloat(Environment& env, const Token& token, const llvm::fltSemantics& format);

enum class Encoding : uint8_t { Plain, Utf8, Utf16, Utf32, Wide };

inline unsigned unitSize(Encoding encoding) {
  if (encoding == Encoding::Plain || encoding == Encoding::Utf8) return 1;
  return encoding == Encoding::Utf16 ? 2 : 4;
}

struct CharacterLiteral {
  Encoding encoding;
  int64_t value;
};

CharacterLiteral readCharacter(Environment& env, const Token& token);

struct StringLiteral {
  Encoding encoding;
  llvm::StringRef bytes; ///< Little-endian code units, without the terminating zero.
};

/// Joins adjacent String tokens.
StringLiteral readString(Environment& env, llvm::ArrayRef<Token> tokens);

/// `text` as a string literal that reads back as the same bytes.
std::string quoted(llvm::StringRef text);

/// Explains a Stray token.
void reportStray(Environment& env, const Token& token);

} // namespace trefoil::c
