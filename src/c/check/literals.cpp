#include "c/lex/literals.h"

#include "c/check/complex.h"
#include "c/check/conversions.h"
#include "c/check/operands.h"
#include "c/tree/constant.h"
#include "target/c_types.h"

namespace trefoil::c {
namespace {

using enum TypeKind;

TypeKind integerKind(const NumberLiteral& number) {
  if (number.longs == 0) {
    if (!number.isUnsigned && number.value <= INT32_MAX) return Int;
    if ((number.isUnsigned || !number.isDecimal) && number.value <= UINT32_MAX) return UnsignedInt;
  }
  if (!number.isUnsigned && number.value <= INT64_MAX) return number.longs == 2 ? LongLong : Long;
  return number.longs == 2 || (number.isDecimal && !number.isUnsigned) ? UnsignedLongLong : UnsignedLong;
}

TypeKind unitKind(Encoding encoding, const Environment& env) {
  switch (encoding) {
  case Encoding::Utf8: return env.dialect.isC23() ? UnsignedChar : Char;
  case Encoding::Utf16: return UnsignedShort;
  case Encoding::Utf32: return UnsignedInt;
  case Encoding::Wide: return cTypesOf(env.target.triple).isWideCharSigned ? Int : UnsignedInt;
  default: return Char;
  }
}

/// A node holds 64 bits, so a longer constant is put together from pieces.
Expr* checkBitPrecise(Checker& checker, const Token& token, bool isSigned) {
  const llvm::APInt value = readWideInteger(checker.env, token, isSigned);
  const QualType type = checker.types.bitInteger(std::max(value.getActiveBits(), 1U) + isSigned, isSigned);
  const auto word = [&](uint64_t bits) { return checker.makeInteger(checker.types.sizeType(), token, bits); };
  Expr* result = nullptr;
  for (const uint64_t bits : llvm::reverse(llvm::ArrayRef(value.getRawData(), value.getActiveWords()))) {
    Expr* piece = convert(checker, word(bits), type);
    if (result)
      result = checker.makeBinary(ExprKind::Binary, {TokenKind::LessLess, 0, 0, token.location}, type, result,
                                  word(64));
    result = result ? checker.makeBinary(ExprKind::Binary, {TokenKind::Pipe, 0, 0, token.location}, type,
                                         result, piece)
                    : piece;
  }
  return result;
}

} // namespace

Expr* makeString(Checker& checker, QualType unit, llvm::StringRef bytes, Mark mark) {
  const QualType type = checker.types.arrayOf(unit, bytes.size() / unit->size() + 1);
  Expr* string = checker.make<StringExpr>(ExprKind::String, type, mark, bytes);
  string->isLvalue = true;
  return string;
}

Expr* makeCodeUnit(Checker& checker, const StringExpr& string, uint64_t index) {
  const QualType unit = string.type->element.unqualified();
  const uint64_t bits = codeUnitAt(string, index);
  return checker.makeInteger(unit, string.mark(),
                             unit->isSigned ? llvm::SignExtend64(bits, unit->width()) : bits);
}

Expr* makeFloating(Checker& checker, QualType type, Mark mark, const llvm::APFloat& value) {
  auto* literal = checker.make<FloatingExpr>(ExprKind::Floating, type, mark);
  const llvm::APInt bits = value.bitcastToAPInt();
  std::copy_n(bits.getRawData(), bits.getNumWords(), literal->bits);
  return literal;
}

Expr* checkNumber(Checker& checker, const Token& token) {
  if (const std::optional<uint32_t> small = readSmallInteger(token))
    return checker.makeInteger(checker.types.intType(), token, *small);
  const NumberLiteral number = readNumber(checker.env, token);
  Expr* value = nullptr;
  if (LLVM_UNLIKELY(number.isBitPrecise)) {
    value = checkBitPrecise(checker, token, !number.isUnsigned);
  } else if (number.kind == NumberLiteral::Kind::Integer) {
    value = checker.makeInteger(checker.types.basic(integerKind(number)), token, number.value);
  } else {
    constexpr TypeKind Kinds[] = {Int, Float16, Float, Double, LongDouble, Float128};
    const QualType type = checker.types.basic(Kinds[static_cast<size_t>(number.kind)]);
    value = makeFloating(checker, type, token, readFloat(checker.env, token, floatFormat(type)));
  }
  return number.isImaginary ? makeComplex(checker, nullptr, value, token) : value;
}

Expr* checkCharacter(Checker& checker, const Token& token) {
  const auto [encoding, value] = readCharacter(checker.env, token);
  return checker.makeInteger(
      checker.types.basic(encoding == Encoding::Plain ? Int : unitKind(encoding, checker.env)), token, value);
}

Expr* checkString(Checker& checker, llvm::ArrayRef<Token> tokens) {
  const auto [encoding, bytes] = readString(checker.env, tokens);
  return makeString(checker, checker.types.basic(unitKind(encoding, checker.env)), bytes,
                    SourceRange{tokens.front().location, tokens.back().range().end});
}

Expr* checkFunctionName(Checker& checker, const Token& token) {
  llvm::StringRef text = checker.function ? checker.function->name->text() : "";
  if (checker.function && token.is(TokenKind::PrettyFunctionName))
    text = checker.arena.copyText(spell(checker.function->type, text));
  return makeString(checker, {checker.types.basic(Char).get(), Const}, text, token);
}

} // namespace trefoil::c
