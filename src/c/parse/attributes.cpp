#include "c/parse/attributes.h"

#include "c/check/conversions.h"
#include "c/check/derived_types.h"
#include "c/check/operands.h"
#include "c/parse/expressions.h"

namespace trefoil::c {
namespace {

constexpr uint32_t BiggestAlignment = 16;

void skipOperands(TokenCursor& tokens) {
  for (int depth = 0; !tokens.at(TokenKind::EndOfFile) && (depth > 0 || !tokens.at(TokenKind::RightParen));) {
    const Token token = tokens.take();
    depth += token.is(TokenKind::LeftParen) - token.is(TokenKind::RightParen);
  }
}

std::optional<uint16_t> parsePriority(Parser& parser, const Token& name) {
  const std::optional<llvm::APSInt> value =
      checkIntegerConstant(parser, *parseAssignment(parser), "a priority");
  if (value && value->ule(UINT16_MAX)) return value->getZExtValue();
  if (value) parser.report(name, msg::InvalidAttribute, name.text(), "a priority from 0 to 65535");
  return std::nullopt;
}

Function* parseCleanup(Parser& parser, const Token& name) {
  const Expr* operand = parseAssignment(parser);
  Function* function = operand->kind == ExprKind::Reference ? as<Function>(symbolOf(*operand)) : nullptr;
  if (function && function->builtin == Builtin::None && function->type->length == 1 &&
      function->type->parameterTypes[0]->isPointer() && !function->type->element->isRecord())
    return function;
  if (!operand->isError())
    parser.report(operand->mark(), msg::InvalidAttribute, name.text(), "a function that takes one pointer");
  return nullptr;
}

void parseOperands(Parser& parser, const Token& name, Attribute attribute, Attributes& attributes) {
  const auto operands = [&]() -> Attributes::Operands& { return attributes.changeOperands(parser.arena); };
  switch (attribute) {
  case Attribute::Aligned:
    attributes.alignment = std::max(attributes.alignment, checkAlignment(parser, *parseAssignment(parser)));
    return;
  case Attribute::VectorSize:
    operands().vectorSize = checkAlignment(parser, *parseAssignment(parser));
    return;
  case Attribute::Alias: operands().aliasTarget = parseStringText(parser, "a name in quotes"); return;
  case Attribute::Section: operands().section = parseStringText(parser, "a name in quotes"); return;
  case Attribute::Cleanup: operands().cleanup = parseCleanup(parser, name); return;
  case Attribute::Constructor: operands().constructorPriority = parsePriority(parser, name); return;
  case Attribute::Destructor: operands().destructorPriority = parsePriority(parser, name); return;
  case Attribute::Mode:
    if (const std::optional<Token> mode = parser.tokens.expectIdentifier("a mode"))
      operands().mode = withoutUnderscores(mode->text());
    return;
  case Attribute::Visibility:
    operands().visibility = visibilityNamed(parseStringText(parser, "a visibility in quotes"));
    if (attributes.operands().visibility == Visibility::Unspecified)
      parser.report(name, msg::InvalidAttribute, name.text(), R"("default", "hidden" or "protected")");
    return;
  default: return skipOperands(parser.tokens);
  }
}

/// attribute = [vendor "::"] name ["(" operands ")"]
void parseAttribute(Parser& parser, llvm::StringRef vendor, Attributes& attributes) {
  TokenCursor& tokens = parser.tokens;
  Token name = tokens.take();
  if (vendor.empty() && tokens.skip(TokenKind::Colon)) {
    tokens.expect(TokenKind::Colon);
    if (!tokens.current().isName()) return tokens.expected("the name of an attribute");
    vendor = std::exchange(name, tokens.take()).text();
  }
  const Attribute attribute = findAttribute(vendor, name.text());
  if (attribute == Attribute::Unknown) parser.report(name, msg::UnknownAttribute, name.name);
  const bool isOwnVector =
      attribute == Attribute::VectorSize && !parser.env.sources.isInSystemHeader(name.location);
  if (attribute == Attribute::Unsupported || isOwnVector)
    parser.report(name, msg::Unsupported, "the attribute '" + withoutUnderscores(name.text()).str() + "'");
  if (attribute < Attribute::Hint) attributes.add(attribute);

  const Token open = tokens.current();
  const bool hasParentheses = tokens.skip(TokenKind::LeftParen);
  if (hasParentheses && !tokens.at(TokenKind::RightParen))
    parseOperands(parser, name, attribute, attributes);
  else if (attribute == Attribute::Aligned)
    attributes.alignment = std::max(attributes.alignment, BiggestAlignment);
  else if (llvm::is_contained({Attribute::Alias, Attribute::Section, Attribute::Cleanup, Attribute::Mode,
                               Attribute::Visibility},
                              attribute))
    parser.report(name, msg::InvalidAttribute, name.text(), "an operand");
  if (hasParentheses) tokens.close(open);
}

} // namespace

/// attribute-list = "__attribute__" "((" attributes "))" | "[[" attributes "]]"
void parseAttributeList(Parser& parser, Attributes& attributes) {
  TokenCursor& tokens = parser.tokens;
  const bool isGnu = tokens.skip(TokenKind::Attribute);
  const Token open = tokens.current();
  for (int i = 0; i < 2; ++i) tokens.expect(isGnu ? TokenKind::LeftParen : TokenKind::LeftBracket);
  do
    if (tokens.current().isName()) parseAttribute(parser, isGnu ? "gnu" : "", attributes);
  while (tokens.skip(TokenKind::Comma));
  for (int i = 0; i < 2 && !tokens.hasFailed(); ++i) tokens.close(open);
}

} // namespace trefoil::c
