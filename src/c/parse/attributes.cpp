#include "c/parse/attributes.h"

#include "c/check/conversions.h"
#include "c/check/derived_types.h"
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

/// The position of a parameter, counted from 1. One that is too far out to be recorded gives 0.
uint8_t parsePosition(Parser& parser) {
  const std::optional<llvm::APSInt> value =
      checkIntegerConstant(parser, *parseAssignment(parser), "the position of a parameter");
  return value && value->ule(UINT8_MAX) ? value->getZExtValue() : 0;
}

/// format-operands = name "," position "," position
void parseFormat(Parser& parser, Attributes& attributes) {
  const std::optional<Token> name = parser.tokens.expectIdentifier("a kind of format");
  llvm::StringRef kind = name ? withoutUnderscores(name->text()) : "";
  kind.consume_front("gnu_");
  attributes.formatKind = kind == "printf"  ? FormatKind::Printf
                          : kind == "scanf" ? FormatKind::Scanf
                                            : FormatKind::Other;
  parser.tokens.expect(TokenKind::Comma);
  attributes.formatIndex = parsePosition(parser);
  parser.tokens.expect(TokenKind::Comma);
  attributes.firstFormatted = parsePosition(parser);
}

void parseNonNull(Parser& parser, Attributes& attributes) {
  do
    if (const uint8_t position = parsePosition(parser); position >= 1 && position <= 8)
      attributes.nonNullParameters |= 1U << (position - 1);
  while (parser.tokens.skip(TokenKind::Comma));
}

void parseSanitizers(Parser& parser, Attributes& attributes) {
  do
    if (parseStringText(parser, "a sanitizer in quotes") == "address")
      attributes.add(Attribute::NoSanitizeAddress);
  while (parser.tokens.skip(TokenKind::Comma));
}

/// Reports unless the operand is a constant of at most `maximum`.
uint32_t parseNumber(Parser& parser, const Token& name, uint32_t maximum) {
  const std::optional<llvm::APSInt> value =
      checkIntegerConstant(parser, *parseAssignment(parser), "this operand");
  if (value && value->ule(maximum)) return value->getZExtValue();
  if (value)
    parser.report(name, msg::InvalidAttribute, name.text(), "a number from 0 to " + std::to_string(maximum));
  return 0;
}

void parseOperands(Parser& parser, const Token& name, Attribute attribute, Attributes& attributes) {
  using enum Attribute;
  const auto operands = [&]() -> Attributes::Operands& { return attributes.changeOperands(parser.arena); };
  switch (attribute) {
  case Aligned:
    attributes.alignment = std::max(attributes.alignment, checkAlignment(parser, *parseAssignment(parser)));
    return;
  case AllocSize:
    operands().allocSize = {parsePosition(parser),
                            parser.tokens.skip(TokenKind::Comma) ? parsePosition(parser) : uint8_t{0}};
    return;
  case VectorSize:
  case ExtVectorType: operands().vectorSize = parseNumber(parser, name, INT32_MAX); return;
  case PassObjectSize:
  case PassDynamicObjectSize: operands().objectSizeKind = parseNumber(parser, name, 3); return;
  case WeakRef: attributes.add(Alias); [[fallthrough]];
  case Ifunc:
  case Alias: operands().aliasTarget = parseStringText(parser, "a name in quotes"); return;
  case Section: operands().section = parseStringText(parser, "a name in quotes"); return;
  case Attribute::Target: operands().target = parseStringText(parser, "features in quotes"); return;
  case Deprecated:
  case Unavailable:
  case Error:
  case Warning:
    operands().message = parseStringText(parser, "a message in quotes");
    return skipOperands(parser.tokens);
  case Cleanup: operands().cleanup = parseCleanup(parser, name); return;
  case Constructor: operands().constructorPriority = parseNumber(parser, name, UINT16_MAX); return;
  case Destructor: operands().destructorPriority = parseNumber(parser, name, UINT16_MAX); return;
  case Format: return parseFormat(parser, attributes);
  case FormatArg: attributes.formatIndex = parsePosition(parser); return;
  case NonNull: return parseNonNull(parser, attributes);
  case NoSanitize: return parseSanitizers(parser, attributes);
  case Mode:
    if (const std::optional<Token> mode = parser.tokens.expectIdentifier("a mode"))
      operands().mode = withoutUnderscores(mode->text());
    return;
  case TlsModel:
    operands().tlsModel = parseStringText(parser, "a model in quotes");
    if (!threadModelNamed(attributes.operands().tlsModel))
      parser.report(name, msg::InvalidAttribute, name.text(),
                    R"("global-dynamic", "local-dynamic", "initial-exec" or "local-exec")");
    return;
  case Attribute::Visibility:
    operands().visibility = visibilityNamed(parseStringText(parser, "a visibility in quotes"));
    if (attributes.operands().visibility == c::Visibility::Unspecified)
      parser.report(name, msg::InvalidAttribute, name.text(), R"("default", "hidden" or "protected")");
    return;
  default: return skipOperands(parser.tokens);
  }
}

bool needsOperand(Attribute attribute) {
  using enum Attribute;
  return llvm::is_contained({Alias, AllocSize, Cleanup, ExtVectorType, Format, FormatArg, Ifunc, Mode,
                             PassDynamicObjectSize, PassObjectSize, Section, Attribute::Target, TlsModel,
                             VectorSize, Attribute::Visibility},
                            attribute);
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
  if (attribute == Attribute::Unsupported ||
      (attribute == Attribute::MsAbi && !parser.env.target.triple.isX86()))
    parser.report(name, msg::Unsupported, "the attribute '" + withoutUnderscores(name.text()).str() + "'");
  if (attribute < Attribute::Hint) attributes.add(attribute);

  const Token open = tokens.current();
  const bool hasParentheses = tokens.skip(TokenKind::LeftParen);
  if (hasParentheses && !tokens.at(TokenKind::RightParen))
    parseOperands(parser, name, attribute, attributes);
  else if (attribute == Attribute::Aligned)
    attributes.alignment = std::max(attributes.alignment, BiggestAlignment);
  else if (attribute == Attribute::NonNull)
    attributes.nonNullParameters = UINT8_MAX;
  else if (needsOperand(attribute))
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
