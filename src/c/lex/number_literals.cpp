#include "c/lex/literals.h"
#include "c/lex/messages.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Error.h>

#include <charconv>

namespace trefoil::c {
namespace {

bool hasPrefix(llvm::StringRef text, char letter) {
  return text.size() > 2 && text[0] == '0' && llvm::toLower(text[1]) == letter;
}

/// The constants of system headers keep C's meaning.
bool followsEce467(Environment& env, const Token& token) {
  return env.dialect.isEce467 && !env.sources.isInSystemHeader(env.sources.spellingOf(token.location));
}

unsigned baseOf(Environment& env, const Token& token) {
  const llvm::StringRef text = token.text();
  if (text[0] != '0') return 10;
  if (hasPrefix(text, 'x') && (llvm::isHexDigit(text[2]) || text[2] == '.')) return 16;
  return hasPrefix(text, 'b') && llvm::isDigit(text[2]) ? 2 : followsEce467(env, token) ? 10 : 8;
}

/// Splits a floating constant into its value and its suffix.
std::pair<llvm::StringRef, llvm::StringRef> splitFloat(llvm::StringRef text) {
  const bool isHex = hasPrefix(text, 'x');
  const auto isDigit = [](char c) { return llvm::isDigit(c) || c == '\''; };
  size_t end = text.find_if_not(
      [&](char c) { return isDigit(c) || c == '.' || (isHex && llvm::isHexDigit(c)); }, isHex ? 2 : 0);
  if (end < text.size() && llvm::toLower(text[end]) == (isHex ? 'p' : 'e')) {
    const bool hasSign = end + 1 < text.size() && (text[end + 1] == '+' || text[end + 1] == '-');
    end = text.find_if_not(isDigit, end + 1 + hasSign);
  }
  return {text.substr(0, end), text.substr(end)};
}

/// GNU C lets the `i` or `j` of an imaginary constant stand anywhere in the suffix.
std::string withoutImaginaryUnit(llvm::StringRef suffix, NumberLiteral& number) {
  const size_t unit = suffix.find_first_of("iIjJ");
  number.isImaginary = unit != llvm::StringRef::npos;
  return number.isImaginary ? suffix.str().erase(unit, 1) : suffix.str();
}

NumberLiteral classifyFloat(Environment& env, const Token& token) {
  using enum NumberLiteral::Kind;
  NumberLiteral number{followsEce467(env, token) ? Float : Double};
  const llvm::StringRef suffix = splitFloat(token.text()).second;
  if (suffix.empty()) return number;
  const std::string letters = withoutImaginaryUnit(suffix, number);
  const auto kind = llvm::StringSwitch<std::optional<NumberLiteral::Kind>>(letters)
                        .Cases({"f", "F"}, Float)
                        .Cases({"l", "L"}, LongDouble)
                        .Cases({"f16", "F16"}, Float16)
                        .Cases({"q", "Q"}, Float128)
                        .Case("", number.kind)
                        .Default(std::nullopt);
  if (kind)
    number.kind = *kind;
  else
    env.diagnostics.report(token, msg::InvalidSuffix, suffix);
  return number;
}

bool readIntegerSuffix(llvm::StringRef suffix, NumberLiteral& number) {
  number.isUnsigned = suffix.consume_front_insensitive("u");
  if (suffix.consume_front("ll") || suffix.consume_front("LL"))
    number.longs = 2;
  else if (suffix.consume_front_insensitive("l"))
    number.longs = 1;
  else
    number.isBitPrecise =
        suffix.consume_front("wb") || suffix.consume_front("WB") || suffix.consume_front("__wb");
  if (!number.isUnsigned) number.isUnsigned = suffix.consume_front_insensitive("u");
  return suffix.empty();
}

} // namespace

NumberLiteral readNumber(Environment& env, const Token& token) {
  const llvm::StringRef text = token.text();
  const unsigned base = baseOf(env, token);
  size_t position = base == 16 || base == 2 ? 2 : 0;

  NumberLiteral number{.isDecimal = base == 10};
  bool overflows = false;
  size_t badDigit = 0;
  for (; position < text.size(); ++position) {
    const unsigned digit = llvm::hexDigitValue(text[position]);
    if (digit >= std::max(base, 10U)) {
      if (text[position] == '\'') continue;
      break;
    }
    if (digit >= base) badDigit = position;
    overflows |= __builtin_mul_overflow(number.value, base, &number.value);
    overflows |= __builtin_add_overflow(number.value, digit, &number.value);
  }

  if (const llvm::StringRef suffix = text.substr(position); !suffix.empty()) {
    if (base != 2 && (suffix[0] == '.' || llvm::toLower(suffix[0]) == (base == 16 ? 'p' : 'e')))
      return classifyFloat(env, token);
    if (!readIntegerSuffix(withoutImaginaryUnit(suffix, number), number))
      env.diagnostics.report(token, msg::InvalidSuffix, suffix);
  }
  if (badDigit)
    env.diagnostics.report(token, msg::InvalidDigit, text.substr(badDigit, 1),
                           base == 8 ? "an octal" : "a binary");
  else if (overflows && !number.isBitPrecise)
    env.diagnostics.report(token, msg::IntegerTooLarge);
  return number;
}

llvm::APInt readWideInteger(Environment& env, const Token& token, bool isSigned) {
  const unsigned base = baseOf(env, token);
  llvm::SmallString<64> digits(token.text().substr(base == 16 || base == 2 ? 2 : 0));
  llvm::erase(digits, '\'');
  const llvm::StringRef significant = digits.str().take_while(llvm::isHexDigit).ltrim('0');
  if (significant.empty()) return llvm::APInt::getZero(1);
  // Far too many digits are not even converted, which would take long.
  if (significant.size() <= MaxBitIntWidth)
    if (llvm::APInt value(4 * significant.size(), significant, base);
        value.getActiveBits() + isSigned <= MaxBitIntWidth)
      return value;
  env.diagnostics.report(token, msg::IntegerTooLarge);
  return llvm::APInt::getZero(1);
}

llvm::APFloat readFloat(Environment& env, const Token& token, const llvm::fltSemantics& format) {
  llvm::SmallString<64> digits(splitFloat(token.text()).first);
  llvm::erase(digits, '\'');

  // Tables hold thousands of doubles, and this is many times quicker than APFloat's exact arithmetic.
  if (&format == &llvm::APFloat::IEEEdouble()) {
    double value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error == std::errc() && end == digits.end()) return llvm::APFloat(value);
  }

  // APFloat overruns a buffer if the last digit is more than about 16,500 places behind the point.
  constexpr size_t MaxLength = 10'000;
  llvm::APFloat value(format);
  if (digits.size() > MaxLength) {
    env.diagnostics.report(token, msg::OverLimit, "characters in a floating constant", MaxLength);
    return value;
  }
  llvm::Expected<llvm::APFloat::opStatus> status =
      value.convertFromString(digits, llvm::APFloat::rmNearestTiesToEven);
  const bool lacksExponentDigits = !llvm::isDigit(digits.back()) && digits.back() != '.';
  if (llvm::errorToBool(status.takeError()) || lacksExponentDigits)
    env.diagnostics.report(token, msg::InvalidFloat, token.text());
  else if (*status & llvm::APFloat::opOverflow)
    env.diagnostics.report(token, msg::FloatOutOfRange);
  return value;
}

} // namespace trefoil::c
