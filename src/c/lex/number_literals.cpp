#include "c/lex/literals.h"
#include "c/lex/messages.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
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

void reportSuffix(Environment& env, const Token& token, llvm::StringRef suffix) {
  const std::string lower = suffix.lower();
  if (llvm::is_contained({"i", "j", "fi", "if", "li", "il"}, lower))
    env.diagnostics.report(token, msg::Unsupported, "complex numbers");
  else if (llvm::is_contained({"f16", "q", "wb", "uwb"}, lower))
    env.diagnostics.report(token, msg::Unsupported, "the suffix '" + suffix.str() + "'");
  else
    env.diagnostics.report(token, msg::InvalidSuffix, suffix);
}

NumberLiteral classifyFloat(Environment& env, const Token& token) {
  const llvm::StringRef suffix = splitFloat(token.text()).second;
  if (suffix.equals_insensitive("f")) return {NumberLiteral::Kind::Float};
  if (suffix.equals_insensitive("l")) return {NumberLiteral::Kind::LongDouble};
  if (!suffix.empty()) reportSuffix(env, token, suffix);
  return {followsEce467(env, token) ? NumberLiteral::Kind::Float : NumberLiteral::Kind::Double};
}

bool readIntegerSuffix(llvm::StringRef suffix, NumberLiteral& number) {
  number.isUnsigned = suffix.consume_front_insensitive("u");
  if (suffix.consume_front("ll") || suffix.consume_front("LL"))
    number.longs = 2;
  else if (suffix.consume_front_insensitive("l"))
    number.longs = 1;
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
    if (!readIntegerSuffix(suffix, number)) reportSuffix(env, token, suffix);
  }
  if (badDigit)
    env.diagnostics.report(token, msg::InvalidDigit, text.substr(badDigit, 1),
                           base == 8 ? "an octal" : "a binary");
  else if (overflows)
    env.diagnostics.report(token, msg::IntegerTooLarge);
  return number;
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

  llvm::APFloat value(format);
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
