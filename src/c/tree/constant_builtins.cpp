#include "c/tree/constant.h"
#include "c/tree/float_classes.h"
#include "c/tree/type_table.h"

namespace trefoil::c {
namespace {

using enum Builtin;
using llvm::APFloat;
using llvm::APInt;
using llvm::APSInt;
using Arguments = llvm::ArrayRef<Constant>;
using Result = std::optional<Constant>;

/// The bytes from a pointer into a string literal up to the literal's own terminator.
std::optional<llvm::StringRef> bytesAt(const Constant& pointer) {
  const auto* address = std::get_if<AddressConstant>(&pointer);
  const auto* string = address ? as<StringExpr>(address->base) : nullptr;
  if (!string || static_cast<uint64_t>(address->offset) > string->bytes.size()) return std::nullopt;
  return string->bytes.substr(address->offset);
}

llvm::StringRef upToNull(llvm::StringRef bytes) { return bytes.split('\0').first; }

Result foldOnIntegers(const CallExpr& call, Arguments arguments) {
  if (!llvm::all_of(arguments, [](const Constant& value) { return std::holds_alternative<APSInt>(value); }) ||
      !call.type->isInteger())
    return std::nullopt;
  const auto& value = std::get<APSInt>(arguments.front());
  const auto& last = std::get<APSInt>(arguments.back());
  const auto number = [&](uint64_t result) { return integerOfType(call.type, result); };
  const auto bits = [&](const APInt& result) { return APSInt(result, value.isUnsigned()); };
  const APInt lowBits = last.zextOrTrunc(value.getBitWidth()) - 1;
  const bool takesFallback = value.isZero() && arguments.size() == 2;
  switch (call.builtin()) {
  case Expect:
  case Unpredictable: return value;
  case IsAligned: return number(!value.intersects(lowBits));
  case AlignUp: return bits((lowBits + value) & ~lowBits);
  case AlignDown: return bits(~lowBits & value);
  case LeadingZeros: return takesFallback ? last : number(value.countl_zero());
  case TrailingZeros: return takesFallback ? last : number(value.countr_zero());
  case PopCount: return number(value.popcount());
  case Parity: return number(value.popcount() % 2);
  case FirstSetBit: return number(value.isZero() ? 0 : value.countr_zero() + 1);
  case RedundantSignBits: return number(value.getNumSignBits() - 1);
  case Abs: return bits(value.abs());
  case ByteSwap: return value.getBitWidth() == 8 ? value : bits(value.byteSwap());
  case BitReverse: return bits(value.reverseBits());
  case RotateLeft: return bits(value.rotl(last));
  case RotateRight: return bits(value.rotr(last));
  default: return std::nullopt;
  }
}

Result foldNan(const CallExpr& call, const Constant& argument) {
  const std::optional<llvm::StringRef> text = bytesAt(argument);
  APInt payload(64, 0);
  if (!text || (!text->empty() && text->getAsInteger(0, payload))) return std::nullopt;
  const llvm::fltSemantics& format = floatFormat(call.type);
  return call.builtin() == QuietNan ? APFloat::getQNaN(format, false, &payload)
                                    : APFloat::getSNaN(format, false, &payload);
}

Result foldOnFloats(const CallExpr& call, Arguments arguments) {
  const auto real = [&](size_t index) -> const APFloat& { return std::get<APFloat>(arguments[index]); };
  const auto number = [&](uint64_t result) { return integerOfType(call.type, result); };
  if (const llvm::FPClassTest classes = classesTestedBy(call))
    return number((real(0).classify() & classes) != 0);
  switch (call.builtin()) {
  case Infinity: return APFloat::getInf(floatFormat(call.type));
  case QuietNan:
  case SignalingNan: return foldNan(call, arguments[0]);
  case Fabs: return abs(real(0));
  case CopySign: return APFloat::copySign(real(0), real(1));
  case Fmax: return maxnum(real(0), real(1));
  case Fmin: return minnum(real(0), real(1));
  case RealPart:
  case ImaginaryPart: return std::get<Lanes>(arguments[0]).values[call.builtin() == ImaginaryPart];
  case Conjugate: return applyToConstant(TokenKind::Tilde, arguments[0], call.type);
  case InfinitySign: return number(real(0).isInfinity() * (real(0).isNegative() ? -1 : 1));
  case SignBit: return number(real(0).isNegative());
  case Classify:
    for (const auto [classes, choice] : llvm::zip(ClassifiedClasses, arguments))
      if (real(5).classify() & classes) return choice;
    return std::nullopt;
  case IsGreater: return number(real(0) > real(1));
  case IsGreaterEqual: return number(real(0) >= real(1));
  case IsLess: return number(real(0) < real(1));
  case IsLessEqual: return number(real(0) <= real(1));
  case IsLessGreater: return number(real(0) < real(1) || real(0) > real(1));
  case IsUnordered: return number(real(0).isNaN() || real(1).isNaN());
  default: return std::nullopt;
  }
}

/// Lengths and comparisons of string literals.
Result foldLibraryCall(const CallExpr& call, Arguments arguments) {
  const Function& function = *call.directCallee();
  const llvm::StringRef name = function.symbolName();
  const std::optional<llvm::StringRef> first = arguments.empty() ? std::nullopt : bytesAt(arguments[0]);
  if (function.isDefined || !function.mayBeFromLibrary || !call.type->isInteger() || !first)
    return std::nullopt;
  if (name == "strlen" && arguments.size() == 1) return integerOfType(call.type, upToNull(*first).size());

  const std::optional<llvm::StringRef> second = arguments.size() < 2 ? std::nullopt : bytesAt(arguments[1]);
  if (!second) return std::nullopt;
  const auto order = [&](llvm::StringRef a, llvm::StringRef b) {
    return integerOfType(call.type, a.compare(b));
  };
  if (name == "strcmp" && arguments.size() == 2) return order(upToNull(*first), upToNull(*second));
  const auto* limit = arguments.size() == 3 ? std::get_if<APSInt>(&arguments[2]) : nullptr;
  if (!limit) return std::nullopt;
  const size_t count = limit->getLimitedValue();
  if (name == "strncmp")
    return order(upToNull(*first).take_front(count), upToNull(*second).take_front(count));
  if (name == "memcmp" && count <= std::min(first->size(), second->size()))
    return order(first->take_front(count), second->take_front(count));
  return std::nullopt;
}

} // namespace

std::optional<Constant> foldBuiltin(const CallExpr& call, llvm::ArrayRef<Constant> arguments) {
  const Builtin builtin = call.builtin();
  if (builtin == None) return foldLibraryCall(call, arguments);
  if (builtin == ExpectWithProbability) return arguments[0];
  if (builtin >= Infinity && builtin <= IsUnordered) return foldOnFloats(call, arguments);
  return isPure(builtin) ? foldOnIntegers(call, arguments) : std::nullopt;
}

} // namespace trefoil::c
