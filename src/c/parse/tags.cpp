#include "c/check/tags.h"

#include "c/check/redefinition.h"
#include "c/parse/attributes.h"
#include "c/parse/declarations.h"
#include "c/parse/declarators.h"
#include "c/parse/expressions.h"
#include "c/parse/specifiers.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

/// member-declaration = specifiers [member {"," member}] ";" | static-assert
/// member = declarator [":" conditional] | ":" conditional
void parseMemberDeclaration(Parser& parser, RecordBuilder& builder) {
  TokenCursor& tokens = parser.tokens;
  while (tokens.skip(Extension)) {
  }
  if (tokens.at(StaticAssert)) return parseStaticAssert(parser);
  if (tokens.skip(Semicolon)) return;
  const Specifiers specifiers = parseSpecifiers(parser, SpecifierPlace::Member);
  if (specifiers.isInferred)
    parser.report(specifiers.location, msg::NotAllowedHere, "an inferred type", "on a member");
  if (tokens.at(Semicolon)) {
    const QualType type = specifiers.type;
    if (type->isRecord() && !type->tag->name && !type->alias)
      builder.add(parseDeclarator(parser, specifiers, Naming::Abstract), nullptr);
    else if (!specifiers.declaresTag)
      parser.report(tokens.since(specifiers.location), msg::DeclaresNothing);
  } else {
    do {
      Declarator member =
          parseDeclarator(parser, specifiers, tokens.at(Colon) ? Naming::Abstract : Naming::Named);
      const Expr* width = tokens.skip(Colon) ? parseConditional(parser) : nullptr;
      parseAttributes(parser, member.attributes);
      if (!tokens.hasFailed()) builder.add(member, width);
    } while (tokens.skip(Comma));
  }
  // GNU C forgives a missing semicolon after the last member.
  if (!tokens.at(RightBrace)) tokens.expect(Semicolon);
}

/// record-body = "{" {member-declaration} "}"
void parseRecordBody(Parser& parser, Tag& tag, Attributes attributes) {
  TokenCursor& tokens = parser.tokens;
  const uint32_t packing = parser.pragmas.packing;
  const size_t sizesBefore = parser.pendingSizes.size();
  const Token open = tokens.take();
  RecordBuilder builder(parser, tag);
  for (const int depth = tokens.braceDepth(); !tokens.at(RightBrace) && !tokens.at(EndOfFile);
       tokens.recover(depth)) {
    parseMemberDeclaration(parser, builder);
    tag.isInvalid |= tokens.hasFailed();
  }
  tokens.close(open);
  parseAttributes(parser, attributes);
  builder.finish(attributes, packing);
  parser.pendingSizes.truncate(sizesBefore);
}

/// enum-body = "{" enumerator {"," enumerator} [","] "}"
/// enumerator = name ["=" conditional]
void parseEnumBody(Parser& parser, Tag& tag, Attributes attributes) {
  TokenCursor& tokens = parser.tokens;
  const Token open = tokens.take();
  EnumBuilder builder(parser, tag, /*hasFixedType=*/tag.isComplete);
  do {
    const std::optional<Token> name = tokens.expectIdentifier("the name of an enumerator");
    Attributes own;
    parseAttributes(parser, own);
    parser.chainedOperators = 0;
    if (name) builder.add(*name, own, tokens.skip(Equal) ? parseConditional(parser) : nullptr);
    if (tokens.at(Identifier)) parser.report(tokens.endOfPrevious(), msg::MissingToken, Comma).fix(",");
  } while (tokens.at(Identifier) || (tokens.skip(Comma) && !tokens.at(RightBrace)));
  tokens.close(open);
  parseAttributes(parser, attributes);
  builder.finish(attributes);
}

} // namespace

/// tag-specifier = ("struct" | "union") [name] [record-body] | "enum" [name] [":" specifiers] [enum-body]
QualType parseTagSpecifier(Parser& parser, Specifiers& specifiers) {
  const Nested nested(parser);
  TokenCursor& tokens = parser.tokens;
  const Token keyword = tokens.take();
  Attributes attributes;
  parseAttributes(parser, attributes);
  const Location location = tokens.at(Identifier) ? tokens.current().location : keyword.location;
  Name* name = tokens.at(Identifier) ? tokens.take().name : nullptr;

  Specifiers underlying;
  if (keyword.is(Enum) && tokens.at(Colon) && startsTypeName(tokens.peek())) {
    tokens.take();
    underlying = parseSpecifiers(parser, SpecifierPlace::TypeName);
  }
  if (!name && !tokens.at(LeftBrace)) {
    tokens.expected("a name or '{'");
    return parser.types.error();
  }
  const TagUse use = tokens.at(LeftBrace)   ? TagUse::Definition
                     : tokens.at(Semicolon) ? TagUse::Declaration
                                            : TagUse::Reference;
  Tag& tag = *checkTag(parser, keyword, name, location, use);
  specifiers.declaresTag = name || keyword.is(Enum);
  if (underlying.type && tag.keyword == Enum)
    fixUnderlyingType(parser, tag, underlying.type, underlying.location);
  if (use != TagUse::Definition && attributes.present && !tag.hasBody)
    parser.earlyTagAttributes[&tag].merge(attributes, parser.env.arena);
  if (use == TagUse::Definition) {
    attributes.merge(parser.earlyTagAttributes.lookup(&tag), parser.arena);
    tag.hasBody = true;
    (keyword.is(Enum) ? parseEnumBody : parseRecordBody)(parser, tag, attributes);
    if (name && parser.env.dialect.isC23()) recognizeRepeatedTag(parser, tag);
    if (parser.prompt) recognizeTagAtPrompt(parser, tag);
    // Without this, a forgotten semicolon would be blamed on the next declaration.
    const Token& next = tokens.current();
    if ((next.flags & Token::StartOfLine) && next.kind >= Void && next.kind <= Enum) {
      parser.report(tokens.since(location).end, msg::MissingToken, Semicolon).fix(";");
      tokens.replay(Token::withText(parser.arena, Semicolon, next.location, ";"));
    }
  }
  return tag.type;
}

} // namespace trefoil::c
