#include "c/tree/constant.h"
#include "c/tree/type_table.h"

namespace trefoil::c {
namespace {

using enum Builtin;
using llvm::APFloat;

std::optional<llvm::StringRef> textOf(const Constant& pointer) {
  const auto* address = std::get_if<AddressConstant>(&pointer);
  const auto* string = address ? as<StringExpr>(address->base) : nullptr;
  if (!string || static_cast<uint64_t>(address->offset) > string->bytes.size()) return std::nullopt;
  return string->bytes.substr(address->offset).split('\0').first;
}

std::optional<uint64_t> foldOnInteger(Builtin builtin, const llvm::APSInt& value) {
  switch (builtin) {
  case Expect: return value.getZExtValue();
  case LeadingZeros: return value.countl_zero();
  case TrailingZeros: return value.countr_zero();
  case Abs: return value.abs().getZExtValue();
  case PopCount: return value.popcount();
  case Parity: return value.popcount() % 2;
  case FirstSetBit: return value.isZero() ? 0 : value.countr_zero() + 1;
  case RedundantSignBits: return value.getNumSignBits() - 1;
  case ByteSwap16:
  case ByteSwap32:
  case ByteSwap64: return value.byteSwap().getZExtValue();
  default: return std::nullopt;
  }
}

std::optional<uint64_t> foldOnFloat(Builtin builtin, const APFloat& value) {
  switch (builtin) {
  case IsNan: return value.isNaN();
  case IsInfinite: return value.isInfinity();
  case InfinitySign: return value.isInfinity() * (value.isNegative() ? -1 : 1);
  case IsFinite: return value.isFinite();
  case IsNormal: return value.isNormal();
  case SignBit: return value.isNegative();
  default: return std::nullopt;
  }
}

std::optional<Constant> foldNan(const CallExpr& call, const Constant& argument) {
  const std::optional<llvm::StringRef> text = textOf(argument);
  llvm::APInt payload(64, 0);
  if (!text || (!text->empty() && text->getAsInteger(0, payload))) return std::nullopt;
  const llvm::fltSemantics& format = floatFormat(call.type);
  return call.builtin() == QuietNan ? APFloat::getQNaN(format, false, &payload)
                                    : APFloat::getSNaN(format, false, &payload);
}

std::optional<Constant> foldLibraryCall(const CallExpr& call, llvm::ArrayRef<Constant> arguments) {
  const Function& function = *call.directCallee();
  if (function.symbolName() != "strlen" || function.isDefined || arguments.size() != 1 ||
      !call.type->isInteger())
    return std::nullopt;
  const std::optional<llvm::StringRef> text = textOf(arguments[0]);
  if (!text) return std::nullopt;
  return integerOfType(call.type, text->size());
}

} // namespace

std::optional<Constant> foldBuiltin(const CallExpr& call, llvm::ArrayRef<Constant> arguments) {
  switch (call.builtin()) {
  case None: return foldLibraryCall(call, arguments);
  case Infinity:
  case HugeValue: return APFloat::getInf(floatFormat(call.type));
  case QuietNan:
  case SignalingNan: return foldNan(call, arguments[0]);
  case Fabs: return abs(std::get<APFloat>(arguments[0]));
  case CopySign: return APFloat::copySign(std::get<APFloat>(arguments[0]), std::get<APFloat>(arguments[1]));
  default: break;
  }
  if (arguments.empty()) return std::nullopt;
  std::optional<uint64_t> result;
  if (const auto* integer = std::get_if<llvm::APSInt>(arguments.data()))
    result = foldOnInteger(call.builtin(), *integer);
  if (const auto* real = std::get_if<APFloat>(arguments.data())) result = foldOnFloat(call.builtin(), *real);
  if (!result) return std::nullopt;
  return integerOfType(call.type, *result);
}

} // namespace trefoil::c
