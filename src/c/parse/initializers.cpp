#include "c/parse/initializers.h"

#include "c/check/initializers.h"
#include "c/parse/expressions.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

using enum TokenKind;

/// designation = designator {designator} "="
/// designator = "." name | "[" conditional ["..." conditional] "]"
/// GNU C also has the old forms `name: value` and `[index] value`.
void parseDesignation(Parser& parser, ListBuilder& builder) {
  TokenCursor& tokens = parser.tokens;
  builder.beginDesignation();
  if (tokens.at(Identifier)) {
    builder.designateMember(tokens.take());
    return tokens.expect(Colon);
  }
  bool needsEqual = false;
  while (tokens.at(Dot) || tokens.at(LeftBracket)) {
    const Token op = tokens.take();
    needsEqual = op.is(Dot);
    if (op.is(LeftBracket)) {
      const Expr* first = parseConditional(parser);
      const Expr* last = tokens.skip(Ellipsis) ? parseConditional(parser) : nullptr;
      tokens.close(op);
      builder.designateElements(*first, last);
    } else if (const std::optional<Token> name = tokens.expectIdentifier("the name of a member")) {
      builder.designateMember(*name);
    }
  }
  if (needsEqual || tokens.at(Equal)) tokens.expect(Equal);
}

/// braced-initializer = "{" [item {"," item} [","]] "}"
/// item = [designation] initializer
Expr* parseBracedInitializer(Parser& parser, QualType type) {
  if (type->isAtomic())
    return asAtomicInitializer(parser, parseBracedInitializer(parser, type->element), type);
  const Nested nested(parser);
  TokenCursor& tokens = parser.tokens;
  const Token open = tokens.take();
  ListBuilder builder(parser, type, open.location);
  while (!tokens.at(RightBrace)) {
    const llvm::SaveAndRestore ownCount(parser.chainedOperators);
    if (tokens.at(Dot) || tokens.at(LeftBracket) || (tokens.at(Identifier) && tokens.peek().is(Colon)))
      parseDesignation(parser, builder);
    if (tokens.at(LeftBrace))
      builder.addNested(parseBracedInitializer(parser, builder.beginNested(tokens.current())));
    else
      builder.addExpression(parseListItem(parser));
    if (const llvm::StringRef bytes = tokens.embeddedBytes(); !bytes.empty() && builder.addBytes(bytes))
      tokens.skipEmbeddedBytes(bytes.size());
    if (!tokens.skip(Comma)) break;
  }
  tokens.closeList(open);
  return builder.finish(tokens.since(open.location).end);
}

} // namespace

/// initializer = assignment | braced-initializer
Expr* parseInitializer(Parser& parser, QualType type, bool isConstexpr) {
  const llvm::SaveAndRestore exact(parser.isInConstexpr, isConstexpr);
  if (parser.tokens.at(LeftBrace)) return parseBracedInitializer(parser, type);
  return checkInitializer(parser, parseAssignment(parser), type);
}

} // namespace trefoil::c
