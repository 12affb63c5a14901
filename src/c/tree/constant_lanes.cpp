#include "c/tree/constant_lanes.h"

#include "c/tree/type_table.h"

namespace trefoil::c {
namespace {

using enum TokenKind;
using llvm::APFloat;
using llvm::APSInt;
using Result = std::optional<Constant>;

Result join(const Result& real, const Result& imaginary) {
  return real && imaginary ? Result(Lanes{{*real, *imaginary}}) : std::nullopt;
}

llvm::APInt bitsOf(const Constant& number) {
  const auto* real = std::get_if<APFloat>(&number);
  return real ? real->bitcastToAPInt() : llvm::APInt(std::get<APSInt>(number));
}

Constant fromBits(const llvm::APInt& bits, unsigned first, QualType type) {
  if (type->isInteger()) return APSInt(bits.extractBits(type->width(), first), !type->isSigned);
  const llvm::fltSemantics& format = floatFormat(type);
  return APFloat(format, bits.extractBits(APFloat::getSizeInBits(format), first));
}

/// The parts of the operands of a complex operation: a + bi and c + di.
struct FloatParts {
  APFloat a, b, c, d;
};

/// 1 for an infinity and 0 for anything else, with the sign of the value.
APFloat boxed(const APFloat& value) {
  return APFloat::copySign(APFloat(value.getSemantics(), value.isInfinity() ? 1 : 0), value);
}

/// Annex G makes a product with an infinite factor infinite, even where the formula gives NaNs.
Lanes multiplyFloats(FloatParts parts) {
  auto& [a, b, c, d] = parts;
  const auto formula = [&](const APFloat& scale) {
    return Lanes{
        {scale * (parts.a * parts.c - parts.b * parts.d), scale * (parts.a * parts.d + parts.b * parts.c)}};
  };
  Lanes plain = formula(APFloat::getOne(a.getSemantics()));
  const bool isLeftInfinite = a.isInfinity() || b.isInfinity();
  const bool isRightInfinite = c.isInfinity() || d.isInfinity();
  const bool overflows =
      (a * c).isInfinity() || (b * d).isInfinity() || (a * d).isInfinity() || (b * c).isInfinity();
  if (!std::get<APFloat>(plain.values[0]).isNaN() || !std::get<APFloat>(plain.values[1]).isNaN() ||
      !(isLeftInfinite || isRightInfinite || overflows))
    return plain;
  for (APFloat* part : {&a, &b, &c, &d})
    if (part->isNaN() || (part == &a || part == &b ? isLeftInfinite : isRightInfinite)) *part = boxed(*part);
  return formula(APFloat::getInf(a.getSemantics()));
}

/// Scales the divisor against overflow, and recovers infinities and zeros, as Annex G describes.
Lanes divideFloats(FloatParts parts) {
  auto& [a, b, c, d] = parts;
  const llvm::fltSemantics& format = a.getSemantics();
  const APFloat largest = maxnum(abs(c), abs(d));
  const int exponent = largest.isFiniteNonZero() ? ilogb(largest) : 0;
  const auto scaled = [&](const APFloat& value) {
    return scalbn(value, -exponent, APFloat::rmNearestTiesToEven);
  };
  c = scaled(c);
  d = scaled(d);
  const APFloat norm = c * c + d * d;
  const APFloat real = scaled((a * c + b * d) / norm);
  const APFloat imaginary = scaled((b * c - a * d) / norm);
  if (!real.isNaN() || !imaginary.isNaN()) return {{real, imaginary}};

  APFloat scale = APFloat::getInf(format, norm.isZero() && c.isNegative());
  if (norm.isZero()) return {{scale * a, scale * b}};
  if ((a.isInfinity() || b.isInfinity()) && c.isFinite() && d.isFinite()) {
    a = boxed(a);
    b = boxed(b);
  } else if (largest.isInfinity() && a.isFinite() && b.isFinite()) {
    c = boxed(c);
    d = boxed(d);
    scale = APFloat::getZero(format);
  }
  return {{scale * (a * c + b * d), scale * (b * c - a * d)}};
}

Result multiplyOrDivide(TokenKind op, const Lanes& left, const Lanes& right, QualType part) {
  if (part->isFloating()) {
    const auto get = [](const Lanes& lanes, size_t index) { return std::get<APFloat>(lanes.values[index]); };
    return (op == Star ? multiplyFloats
                       : divideFloats)({get(left, 0), get(left, 1), get(right, 0), get(right, 1)});
  }
  const auto& a = std::get<APSInt>(left.values[0]);
  const auto& b = std::get<APSInt>(left.values[1]);
  const auto& c = std::get<APSInt>(right.values[0]);
  const auto& d = std::get<APSInt>(right.values[1]);
  if (op == Star) return Lanes{{a * c - b * d, a * d + b * c}};
  const APSInt norm = c * c + d * d;
  return norm.isZero() ? std::nullopt : Result(Lanes{{(a * c + b * d) / norm, (b * c - a * d) / norm}});
}

Result applyToComplex(TokenKind op, const Constant& left, const Constant& right, QualType type) {
  const auto* first = std::get_if<Lanes>(&left);
  const auto* second = std::get_if<Lanes>(&right);
  const auto apply = [&](const Constant& a, const Constant& b) {
    return applyToConstants(op, a, b, laneOf(type));
  };
  if (isComparison(op) || (op == Slash && !first)) {
    // A real operand is floating, and here acts as if its imaginary part were zero.
    if (!first || !second) {
      const auto& real = std::get<APFloat>(first ? right : left);
      const Constant whole = Lanes{{real, APFloat::getZero(real.getSemantics())}};
      return applyToComplex(op, first ? left : whole, first ? whole : right, type);
    }
    return applyToConstants(op == EqualEqual ? Amp : Pipe, apply(first->values[0], second->values[0]).value(),
                            apply(first->values[1], second->values[1]).value(), type);
  }
  const Result real = apply(first ? first->values[0] : left, second ? second->values[0] : right);
  const bool isSum = op == Plus || op == Minus;
  if (!second) return join(real, isSum ? first->values[1] : apply(first->values[1], right));
  if (!first)
    return join(real, op == Star   ? apply(left, second->values[1])
                      : op == Plus ? second->values[1]
                                   : applyToConstant(Minus, second->values[1], type->element));
  return isSum ? join(real, apply(first->values[1], second->values[1]))
               : multiplyOrDivide(op, *first, *second, type->element);
}

} // namespace

Lanes zeroLanes(QualType type) {
  return {std::vector(type->length, convertConstant(APSInt::get(0), type->element).value())};
}

Result convertLanes(const Constant& value, QualType to) {
  if (std::holds_alternative<AddressConstant>(value)) return std::nullopt;
  const auto* parts = std::get_if<Lanes>(&value);
  if (!to->hasLanes()) return convertConstant(parts->values[0], to);
  Lanes result = zeroLanes(to);
  for (const auto [lane, part] :
       llvm::zip(result.values, parts ? llvm::ArrayRef(parts->values) : llvm::ArrayRef(value)))
    lane = convertConstant(part, to->element).value();
  return result;
}

Result castVector(const Constant& value, QualType from, QualType to) {
  if (std::holds_alternative<AddressConstant>(value)) return std::nullopt;
  if (from->size() != to->size()) return Lanes{std::vector(to->length, value)};
  llvm::APInt bits(from->size() * 8, 0);
  const auto* lanes = std::get_if<Lanes>(&value);
  for (const auto [index, lane] :
       llvm::enumerate(lanes ? llvm::ArrayRef(lanes->values) : llvm::ArrayRef(value)))
    bits.insertBits(bitsOf(lane), index * laneOf(from)->size() * 8);
  if (!to->isVector()) return fromBits(bits, 0, to);
  Lanes result;
  for (uint64_t i = 0; i < to->length; ++i)
    result.values.push_back(fromBits(bits, i * to->element->size() * 8, to->element));
  return result;
}

Result applyToLanes(TokenKind op, Lanes operand, QualType type) {
  const bool isConjugate = type->isComplex() && op == Tilde;
  for (Constant& lane : llvm::drop_begin(operand.values, isConjugate))
    lane = applyToConstant(isConjugate ? Minus : op, lane, type->element).value();
  return operand;
}

Result applyToLanes(TokenKind op, const Constant& left, const Constant& right, QualType type) {
  if (!type->isVector()) return applyToComplex(op, left, right, type);
  Lanes result;
  for (const auto [a, b] : llvm::zip(std::get<Lanes>(left).values, std::get<Lanes>(right).values)) {
    Result lane = applyToConstants(op, a, b, type->element);
    if (!lane) return std::nullopt;
    result.values.push_back(isComparison(op) ? -std::get<APSInt>(*lane) : std::move(*lane));
  }
  return result;
}

} // namespace trefoil::c
