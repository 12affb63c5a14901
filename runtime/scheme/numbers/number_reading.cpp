// Works out the numbers that datum/number_syntax.h takes apart.

#include "datum/number_syntax.h"
#include "scheme/numbers/exactness.h"
#include "scheme/numbers/numbers.h"
#include "scheme/numbers/radix.h"
#include "scheme/numbers/rational.h"
#include "scheme/text/strings.h"

namespace trefoil::runtime {
namespace {

using datum::NumberParts;
using datum::RealParts;

Value integerFrom(const std::string& digits, unsigned radix) {
  Mpz number;
  mpz_set_str(number, digits.c_str(), static_cast<int>(radix));
  return number.toValue();
}

Value exactMagnitudeOf(const RealParts& real, unsigned radix) {
  if (real.form != RealParts::Form::Decimal) {
    const Value top = integerFrom(std::string(real.digits), radix);
    return real.form == RealParts::Form::Integer
               ? top
               : rational::divide(top, integerFrom(std::string(real.moreDigits), radix));
  }
  const Value digits = integerFrom(std::string(real.digits).append(real.moreDigits), radix);
  const int64_t exponent = real.exponent - std::ssize(real.moreDigits);
  const Value scale = integer::power(Value::fixnum(radix), std::abs(exponent));
  return exponent < 0 ? rational::divide(digits, scale) : integer::multiply(digits, scale);
}

Value realFrom(const RealParts& real, unsigned radix) {
  if (const auto fixnum = datum::fixnumOf(real, radix)) return Value::fixnum(*fixnum);
  if (const auto flonum = datum::flonumOf(real, radix)) return makeFlonum(*flonum);
  const Value magnitude = exactMagnitudeOf(real, radix);
  if (real.isExact) return real.isNegative ? rational::negate(magnitude) : magnitude;
  return makeFlonum(real.isNegative ? -toDouble(magnitude) : toDouble(magnitude));
}

} // namespace

Value parseNumber(std::string_view text, unsigned radix) {
  if (const auto fixnum = radix == 10 ? datum::shortInteger(text) : std::nullopt)
    return Value::fixnum(*fixnum);
  NumberParts parts;
  if (datum::splitNumber(text, radix, parts) != datum::NumberVerdict::Number) return False;
  const Value first = realFrom(parts.first, parts.radix);
  if (parts.shape == NumberParts::Shape::Real) return first;
  const Value second = realFrom(parts.second, parts.radix);
  if (parts.shape == NumberParts::Shape::Rectangular) return makeRectangular(first, second);
  const Value polar = makePolar(first, second);
  return parts.exactness == NumberParts::Exactness::Exact ? toExact(polar) : polar;
}

TREFOIL_ENTRY Value trefoilStringToNumber(Value string, Value radix) {
  expectString("string->number", string);
  const unsigned base = expectRadix("string->number", radix);
  if (!string.is(Kind::NarrowString)) return parseNumber(toUtf8(string), base);
  const Value number = parseNumber({reinterpret_cast<const char*>(string.bytes()), string.length()}, base);
  keepAlive(string);
  return number;
}

} // namespace trefoil::runtime
