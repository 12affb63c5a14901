#include "c/lex/literals.h"

#include "c/check/operands.h"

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

TypeKind unitKind(Encoding encoding, const Dialect& dialect) {
  switch (encoding) {
  case Encoding::Utf8: return dialect.isC23() ? UnsignedChar : Char;
  case Encoding::Utf16: return UnsignedShort;
  case Encoding::Utf32: return UnsignedInt;
  case Encoding::Wide: return Int;
  default: return Char;
  }
}

} // namespace

Expr* makeString(Checker& checker, QualType unit, llvm::StringRef bytes, Mark mark) {
  const QualType type = checker.types.arrayOf(unit, bytes.size() / unit->size() + 1);
  Expr* string = checker.make<StringExpr>(ExprKind::String, type, mark, bytes);
  string->isLvalue = true;
  return string;
}

Expr* makeFloating(Checker& checker, QualType type, Mark mark, const llvm::APFloat& value) {
  auto* literal = checker.make<FloatingExpr>(ExprKind::Floating, type, mark);
  const llvm::APInt bits = value.bitcastToAPInt();
  std::copy_n(bits.getRawData(), bits.getNumWords(), literal->bits);
  return literal;
}

Expr* checkNumber(Checker& checker, const Token& token) {
  const NumberLiteral number = readNumber(checker.env, token);
  using Kind = NumberLiteral::Kind;
  if (number.kind == Kind::Integer)
    return checker.makeInteger(checker.types.basic(integerKind(number)), token, number.value);
  const QualType type = checker.types.basic(number.kind == Kind::Float    ? Float
                                            : number.kind == Kind::Double ? Double
                                                                          : LongDouble);
  return makeFloating(checker, type, token, readFloat(checker.env, token, floatFormat(type)));
}

Expr* checkCharacter(Checker& checker, const Token& token) {
  const auto [encoding, value] = readCharacter(checker.env, token);
  return checker.makeInteger(
      checker.types.basic(encoding == Encoding::Plain ? Int : unitKind(encoding, checker.env.dialect)), token,
      value);
}

Expr* checkString(Checker& checker, llvm::ArrayRef<Token> tokens) {
  const auto [encoding, bytes] = readString(checker.env, tokens);
  return makeString(checker, checker.types.basic(unitKind(encoding, checker.env.dialect)), bytes,
                    SourceRange{tokens.front().location, tokens.back().range().end});
}

Expr* checkFunctionName(Checker& checker, const Token& token) {
  llvm::StringRef text = checker.function ? checker.function->name->text() : "";
  if (checker.function && token.is(TokenKind::PrettyFunctionName))
    text = checker.arena.copyText(spell(checker.function->type, text));
  return makeString(checker, {checker.types.basic(Char).get(), Const}, text, token);
}

} // namespace trefoil::c
