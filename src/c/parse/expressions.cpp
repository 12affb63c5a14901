#include "c/parse/expressions.h"

#include "c/check/calls.h"
#include "c/check/complex.h"
#include "c/check/conversions.h"
#include "c/check/derived_types.h"
#include "c/check/initializers.h"
#include "c/check/jumps.h"
#include "c/check/operands.h"
#include "c/check/operators.h"
#include "c/parse/declarators.h"
#include "c/parse/initializers.h"
#include "c/parse/specifiers.h"
#include "c/parse/statements.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

/// A chain such as a long sum is parsed in a loop, but it makes a tree as deep as it is long.
constexpr unsigned MaxChainedOperators = 500'000;

Expr* parseUnary(Parser& parser);

Token takeOperator(Parser& parser) {
  if (LLVM_UNLIKELY(++parser.chainedOperators > MaxChainedOperators))
    parser.refuse("operators in one expression", MaxChainedOperators);
  return parser.tokens.take();
}

Expr* parseString(Parser& parser) {
  llvm::SmallVector<Token, 4> pieces;
  while (parser.tokens.at(String)) pieces.push_back(parser.tokens.take());
  return checkString(parser, pieces);
}

/// call = postfix "(" [assignment {"," assignment}] ")"
Expr* parseCall(Parser& parser, Expr* callee) {
  TokenCursor& tokens = parser.tokens;
  const Token open = takeOperator(parser);
  llvm::SmallVector<Expr*, 8> arguments;
  if (!tokens.at(RightParen)) do
      arguments.push_back(parseAssignment(parser));
    while (tokens.skip(Comma));
  const Location close = tokens.current().location;
  tokens.closeList(open);
  return checkCall(parser, callee, arguments, {close, tokens.since(callee->range.begin)});
}

/// postfix = primary {"[" expression "]" | call | ("." | "->") name | "++" | "--"}
Expr* parsePostfix(Parser& parser, Expr* expr) {
  TokenCursor& tokens = parser.tokens;
  for (;;) {
    switch (tokens.kind()) {
    case LeftParen: expr = parseCall(parser, expr); break;
    case LeftBracket: {
      const Token open = takeOperator(parser);
      Expr* index = parseExpression(parser);
      tokens.close(open);
      expr = checkSubscript(parser, expr, index, {open.location, tokens.since(expr->range.begin)});
      break;
    }
    case Dot:
    case Arrow: {
      const Token op = takeOperator(parser);
      const std::optional<Token> name = tokens.expectIdentifier("the name of a member");
      expr = name ? checkMember(parser, expr, op, *name) : parser.errorExpr();
      break;
    }
    case PlusPlus:
    case MinusMinus: expr = checkIncrement(parser, takeOperator(parser), expr, /*isPostfix=*/true); break;
    default: return expr;
    }
  }
}

/// A type name in parentheses. A compound literal's may come with storage classes.
Declarator parseParenthesizedType(Parser& parser, const Token& open) {
  const Declarator name =
      parseDeclarator(parser,
                      parseSpecifiers(parser, parser.env.dialect.isC23() ? SpecifierPlace::Literal
                                                                         : SpecifierPlace::TypeName),
                      Naming::Abstract);
  parser.tokens.close(open);
  if ((name.storageClass != StorageClass::None || name.isThreadLocal || name.isConstexpr || name.isInline) &&
      !parser.tokens.at(LeftBrace))
    parser.report(name.location, msg::NotAllowedHere, "this storage class", "in a type name");
  return name;
}

bool startsParenthesizedType(const Parser& parser, const Token& token) {
  return parser.env.dialect.isC23() ? startsDeclaration(token) : startsTypeName(token);
}

/// compound-literal = "(" {storage-class} type-name ")" braced-initializer
Expr* parseCompoundLiteral(Parser& parser, const Token& open, Declaration name, size_t sizesBefore) {
  if (name.type->isArray()) name.type = withLengthsFolded(parser, name.type);
  Expr* initializer = parseInitializer(parser, name.type, name.isConstexpr);
  Expr* literal = checkCompoundLiteral(parser, name, initializer, parser.tokens.since(open.location));
  return parsePostfix(parser, afterPendingSizes(parser, sizesBefore, literal));
}

/// What follows the "(" of a parenthesized expression or of a statement expression.
Expr* parseParenthesized(Parser& parser, const Token& open) {
  Expr* inner = parser.tokens.at(LeftBrace) ? parseStatementExpression(parser) : parseExpression(parser);
  parser.tokens.close(open);
  inner->range = parser.tokens.since(open.location);
  return parsePostfix(parser, inner);
}

/// cast = "(" type-name ")" unary
Expr* parseCastOrParenthesized(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  const Token open = tokens.take();
  if (!startsParenthesizedType(parser, tokens.current())) return parseParenthesized(parser, open);
  const size_t sizesBefore = parser.pendingSizes.size();
  const Declarator name = parseParenthesizedType(parser, open);
  if (tokens.at(LeftBrace)) return parseCompoundLiteral(parser, open, name, sizesBefore);
  Expr* operand = parseUnary(parser);
  return afterPendingSizes(parser, sizesBefore,
                           checkCast(parser, operand, name.type, tokens.since(open.location)));
}

/// size-query = ("sizeof" | "_Alignof") (unary | "(" type-name ")")
Expr* parseSizeQuery(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  const Token op = tokens.take();
  const size_t sizesBefore = parser.pendingSizes.size();
  Expr* operand = nullptr;
  QualType type;
  if (tokens.at(LeftParen) && startsParenthesizedType(parser, tokens.peek())) {
    const Token open = tokens.take();
    const Declarator name = parseParenthesizedType(parser, open);
    type = name.type;
    if (tokens.at(LeftBrace)) operand = parseCompoundLiteral(parser, open, name, sizesBefore);
  } else {
    operand = parseUnary(parser);
  }
  Expr* result =
      checkSizeQuery(parser, op, operand ? operand->type : type, operand, tokens.since(op.location));
  if (result->kind != ExprKind::VariableSize) parser.pendingSizes.truncate(sizesBefore);
  return afterPendingSizes(parser, sizesBefore, result);
}

/// label-address = "&&" name
Expr* parseLabelAddress(Parser& parser) {
  const Token op = parser.tokens.take();
  const std::optional<Token> name = parser.tokens.expectIdentifier("a label");
  if (!name) return parser.errorExpr();
  const Mark mark = parser.tokens.since(op.location);
  if (!parser.jumps)
    return parser.fail(mark, msg::NotAllowedHere, "the address of a label", "outside a function");
  return parser.make<LabelAddressExpr>(ExprKind::LabelAddress,
                                       parser.types.pointerTo(parser.types.voidType()), mark,
                                       parser.jumps->takeAddress(*name));
}

/// The forms of `unary` that hold other expressions.
Expr* parseCompoundUnary(Parser& parser) {
  const Nested nested(parser);
  TokenCursor& tokens = parser.tokens;
  switch (tokens.kind()) {
  case LeftParen: return parseCastOrParenthesized(parser);
  case Amp:
  case Star:
  case Plus:
  case Minus:
  case Tilde:
  case Exclaim: {
    const Token op = tokens.take();
    return checkUnary(parser, op, parseUnary(parser));
  }
  case PlusPlus:
  case MinusMinus: {
    const Token op = tokens.take();
    return checkIncrement(parser, op, parseUnary(parser), /*isPostfix=*/false);
  }
  case RealPart:
  case ImaginaryPart: {
    const Token op = tokens.take();
    return checkComplexPart(parser, op, parseUnary(parser));
  }
  case Sizeof:
  case Alignof: return parseSizeQuery(parser);
  case AmpAmp: return parseLabelAddress(parser);
  case Extension: tokens.take(); return parseUnary(parser);
  default:
    if (Expr* expr = parseKeywordExpression(parser)) return parsePostfix(parser, expr);
    tokens.expected("an expression");
    return parser.errorExpr();
  }
}

/// unary = postfix | cast | unary-operator unary | size-query | label-address
/// primary = name | number | character | string {string} | "(" expression ")" | keyword-expression
Expr* parseUnary(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  switch (tokens.kind()) {
  case Identifier: {
    const Token name = tokens.take();
    Expr* expr = checkName(parser, name, /*isCalled=*/tokens.at(LeftParen));
    if (LLVM_UNLIKELY(expr->isError()) && isTypedefName(name)) tokens.fail();
    return parsePostfix(parser, expr);
  }
  case Number: return parsePostfix(parser, checkNumber(parser, tokens.take()));
  case Character: return parsePostfix(parser, checkCharacter(parser, tokens.take()));
  case String: return parsePostfix(parser, parseString(parser));
  default: return parseCompoundUnary(parser);
  }
}

/// binary = unary {binary-operator unary}, by precedence climbing from `left`
Expr* parseBinary(Parser& parser, Expr* left, int minimumPrecedence) {
  for (int precedence = 0; (precedence = binaryPrecedence(parser.tokens.kind())) >= minimumPrecedence;) {
    const Token op = takeOperator(parser);
    Expr* right = parseUnary(parser);
    if (binaryPrecedence(parser.tokens.kind()) > precedence)
      right = parseBinary(parser, right, precedence + 1);
    left = checkBinary(parser, op, left, right);
  }
  return left;
}

} // namespace

/// conditional = binary ["?" [expression] ":" conditional]
Expr* parseConditional(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  Expr* condition = parseBinary(parser, parseUnary(parser), 1);
  if (!tokens.at(Question)) return condition;
  const Nested nested(parser);
  const Token question = tokens.take();
  Expr* whenTrue = tokens.at(Colon) ? nullptr : parseExpression(parser);
  tokens.expect(Colon);
  return checkConditional(parser, question, condition, whenTrue, parseConditional(parser));
}

/// assignment = conditional [assignment-operator assignment]
Expr* parseAssignment(Parser& parser) {
  Expr* expr = parseConditional(parser);
  if (isAssignment(parser.tokens.kind())) {
    const Nested nested(parser);
    const Token op = parser.tokens.take();
    expr = checkAssignment(parser, op, expr, parseAssignment(parser));
  }
  return expr;
}

Expr* parseListItem(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  if (tokens.at(Number)) {
    const Token number = tokens.take();
    if (tokens.at(Comma) || tokens.at(RightBrace)) return checkNumber(parser, number);
    tokens.replay(number);
  }
  return parseAssignment(parser);
}

/// expression = assignment {"," assignment}
Expr* parseExpression(Parser& parser) {
  Expr* expr = parseAssignment(parser);
  while (parser.tokens.at(Comma)) {
    const Token comma = takeOperator(parser);
    expr = checkComma(parser, comma, expr, parseAssignment(parser));
  }
  return expr;
}

llvm::StringRef parseStringText(Parser& parser, llvm::StringRef what) {
  if (parser.tokens.at(String)) return as<StringExpr>(parseString(parser))->bytes;
  parser.tokens.expected(what);
  return "";
}

} // namespace trefoil::c
