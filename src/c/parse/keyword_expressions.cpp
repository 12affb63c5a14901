// The expressions that look like calls but take types, or do not evaluate their operands.

#include "c/check/builtins.h"
#include "c/check/calls.h"
#include "c/check/complex.h"
#include "c/check/conversions.h"
#include "c/check/operands.h"
#include "c/check/operators.h"
#include "c/parse/declarators.h"
#include "c/parse/expressions.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

/// A type that is only compared, so the expressions inside it never run.
QualType parseUnevaluatedType(Parser& parser) {
  const size_t sizesBefore = parser.pendingSizes.size();
  const QualType type = parseTypeName(parser);
  parser.pendingSizes.truncate(sizesBefore);
  return type;
}

void checkAssociation(Parser& parser, QualType type, llvm::ArrayRef<QualType> earlier, Mark mark) {
  if (type && type->isError()) return;
  if (type && (type->isFunction() || type->isVariablyModified))
    parser.report(mark, msg::WrongType, "the type of an association", "an object type of fixed size", type);
  const auto isSame = [&](QualType other) {
    return type && other ? !other->isError() && areCompatible(type, other) : type == other;
  };
  if (llvm::any_of(earlier, isSame))
    parser.report(mark, msg::DuplicateAssociation, type ? diagnosticText(type) : "'default'");
}

/// generic = "_Generic" "(" (assignment | type-name) "," association {"," association} ")"
/// association = (type-name | "default") ":" assignment
Expr* parseGeneric(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  const Location first = tokens.current().location;
  const QualType wanted = startsTypeName(tokens.current())
                              ? parseUnevaluatedType(parser)
                              : toValue(parser, parseAssignment(parser))->type.unqualified();
  const Mark control = tokens.since(first);
  llvm::SmallVector<QualType> seen;
  Expr* chosen = nullptr;
  tokens.expect(Comma);
  do {
    const Location begin = tokens.current().location;
    const QualType type = tokens.skip(Default) ? QualType() : parseUnevaluatedType(parser);
    checkAssociation(parser, type, seen, tokens.since(begin));
    seen.push_back(type);
    tokens.expect(Colon);
    Expr* value = parseAssignment(parser);
    if (type ? areCompatible(type, wanted) : !chosen) chosen = value;
  } while (tokens.skip(Comma));
  if (wanted->isError()) return parser.errorExpr();
  return chosen ? chosen : parser.fail(control, msg::NoGenericMatch, wanted);
}

/// "__builtin_va_arg" "(" assignment "," type-name ")"
Expr* parseVaArg(Parser& parser, const Token& keyword) {
  Expr* list = parseAssignment(parser);
  parser.tokens.expect(Comma);
  const size_t sizesBefore = parser.pendingSizes.size();
  const QualType type = parseTypeName(parser);
  return afterPendingSizes(parser, sizesBefore, checkVaArg(parser, list, type, keyword));
}

/// "__builtin_offsetof" "(" type-name "," name {"." name | "[" expression "]"} ")"
Expr* parseOffsetof(Parser& parser, const Token& keyword) {
  TokenCursor& tokens = parser.tokens;
  const QualType size = parser.types.sizeType();
  const QualType type = parseUnevaluatedType(parser);
  tokens.expect(Comma);

  // Member access does the checking, on an object that is never used. The offset is summed beside it.
  Expr* object = parser.make<Expr>(ExprKind::Error, type, keyword);
  Expr* offset = parser.makeInteger(size, keyword, 0);
  const auto apply = [&](TokenKind kind, Expr* left, Expr* right) {
    return checkBinary(parser, {kind, 0, 0, keyword.location}, left, right);
  };
  for (Token op = Token::withText(parser.arena, Dot, keyword.location, ".");; op = tokens.take()) {
    if (op.is(LeftBracket)) {
      Expr* index = parseExpression(parser);
      tokens.close(op);
      if (!object->type->isArray() && !object->isError())
        object = parser.fail(op, msg::WrongType, "a subscripted member", "an array", object->type);
      object = checkSubscript(parser, object, index, op);
      if (!object->isError())
        offset = apply(Plus, offset,
                       apply(Star, convert(parser, index, size),
                             parser.makeInteger(size, keyword, object->type->size())));
    } else if (const std::optional<Token> name = tokens.expectIdentifier("the name of a member")) {
      const Expr* outer = std::exchange(object, checkMember(parser, object, op, *name));
      if (bitFieldOf(*object)) object = parser.fail(*name, msg::NotAddressable, "a bit-field");
      for (const auto* member = as<MemberExpr>(object); member && member != outer;
           member = as<MemberExpr>(member->record))
        offset = apply(Plus, offset, parser.makeInteger(size, keyword, member->field->offset));
    }
    if (!tokens.at(Dot) && !tokens.at(LeftBracket)) return object->isError() ? object : offset;
  }
}

/// "__builtin_choose_expr" "(" assignment "," assignment "," assignment ")"
Expr* parseChooseExpr(Parser& parser) {
  const std::optional<llvm::APSInt> condition =
      checkIntegerConstant(parser, *parseAssignment(parser), "the first operand");
  parser.tokens.expect(Comma);
  Expr* first = parseAssignment(parser);
  parser.tokens.expect(Comma);
  Expr* second = parseAssignment(parser);
  if (!condition) return parser.errorExpr();
  return condition->isZero() ? second : first;
}

/// "__builtin_types_compatible_p" "(" type-name "," type-name ")"
Expr* parseTypesCompatible(Parser& parser, const Token& keyword) {
  const QualType first = parser.types.withoutQualifiers(parseUnevaluatedType(parser));
  parser.tokens.expect(Comma);
  const QualType second = parser.types.withoutQualifiers(parseUnevaluatedType(parser));
  return parser.makeInteger(parser.types.intType(), keyword, areCompatible(first, second));
}

/// "__builtin_complex" "(" assignment "," assignment ")"
Expr* parseComplexPair(Parser& parser, const Token& keyword) {
  Expr* real = parseAssignment(parser);
  parser.tokens.expect(Comma);
  return checkComplexPair(parser, real, parseAssignment(parser), keyword);
}

/// "__builtin_bit_cast" "(" type-name "," assignment ")"
Expr* parseBitCast(Parser& parser, const Token& keyword) {
  const QualType type = parseUnevaluatedType(parser);
  parser.tokens.expect(Comma);
  return checkBuiltinConversion(parser, keyword, parseAssignment(parser), type);
}

/// "__builtin_convertvector" "(" assignment "," type-name ")"
Expr* parseConvertVector(Parser& parser, const Token& keyword) {
  Expr* vector = parseAssignment(parser);
  parser.tokens.expect(Comma);
  return checkBuiltinConversion(parser, keyword, vector, parseUnevaluatedType(parser));
}

Expr* parseCallLike(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  const Token keyword = tokens.take();
  const Token open = tokens.openParenthesis();
  Expr* result = nullptr;
  switch (keyword.kind) {
  case Generic: result = parseGeneric(parser); break;
  case BuiltinVaArg: result = parseVaArg(parser, keyword); break;
  case BuiltinComplex: result = parseComplexPair(parser, keyword); break;
  case BuiltinBitCast: result = parseBitCast(parser, keyword); break;
  case BuiltinConvertVector: result = parseConvertVector(parser, keyword); break;
  case BuiltinOffsetof: result = parseOffsetof(parser, keyword); break;
  case BuiltinChooseExpr: result = parseChooseExpr(parser); break;
  default: result = parseTypesCompatible(parser, keyword); break;
  }
  tokens.close(open);
  result->range = tokens.since(keyword.location);
  return result;
}

} // namespace

Expr* parseKeywordExpression(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  switch (tokens.kind()) {
  case Generic:
  case BuiltinVaArg:
  case BuiltinComplex:
  case BuiltinBitCast:
  case BuiltinConvertVector:
  case BuiltinOffsetof:
  case BuiltinChooseExpr:
  case BuiltinTypesCompatible: return parseCallLike(parser);
  case FunctionName:
  case PrettyFunctionName: return checkFunctionName(parser, tokens.take());
  case True:
  case False: {
    const Token token = tokens.take();
    return parser.makeInteger(parser.types.basic(TypeKind::Bool), token, token.is(True));
  }
  case Nullptr: return parser.makeInteger(parser.types.nullptrType(), tokens.take(), 0);
  default: return nullptr;
  }
}

} // namespace trefoil::c
