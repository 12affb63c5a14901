#include "c/parse/prompt.h"

#include "c/check/conversions.h"
#include "c/check/jumps.h"
#include "c/check/redefinition.h"
#include "c/parse/declarations.h"
#include "c/parse/expressions.h"
#include "c/parse/functions.h"
#include "c/parse/statements.h"
#include "ir/dialogue.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

using enum TokenKind;

constexpr char PaddedSemicolon[1 + Arena::Padding] = ";";

Function* makeAction(Parser& parser, Location location) {
  const QualType type =
      parser.types.function(parser.types.voidType(), {}, /*hasPrototype=*/true, /*isVariadic=*/false);
  auto* action = parser.arena.make<Function>(
      Symbol{{DeclKind::Function, location, parser.env.names.intern(Dialogue::ActionName), type}});
  action->linkage = Linkage::External;
  action->isDefined = true;
  action->definedType = type;
  action->body = makeStatement<Block>(parser, StmtKind::Block, location);
  return action;
}

/// A semicolon hides the value of an expression that is there for its effect.
bool isWorthShowing(const Expr& value, bool hasSemicolon) {
  const bool isForEffect =
      value.kind == ExprKind::Call || value.kind == ExprKind::Assign || value.kind == ExprKind::Update;
  return !value.type->isVoid() && !(hasSemicolon && isForEffect);
}

class InputParser {
public:
  InputParser(Parser& parser, Location start, Location addedSemicolon)
      : parser_(parser), tokens_(parser.tokens), addedSemicolon_(addedSemicolon),
        result_{makeAction(parser, start)}, jumps_(parser, *result_.action) {}

  /// input = {declaration | statement}
  ParsedInput parse() {
    for (tokens_.restart(); !tokens_.at(EndOfFile); tokens_.recover(0)) {
      if (tokens_.skip(Semicolon) || tokens_.skip(Extension)) continue;
      parser_.reportedNames.clear();
      parser_.localCount = parser_.chainedOperators = 0;
      if (atDeclaration(parser_) &&
          !(tokens_.at(Identifier) && !isTypedefName(tokens_.current()) && tokens_.peek().is(Star)))
        parseDeclaration(parser_, nullptr);
      else
        parseAction();
      for (Variable* variable : std::exchange(parser_.prompt->initializedByAction, {}))
        statements_.add(parser_.arena.make<DeclarationStmt>(
            Stmt{StmtKind::Declaration, false, variable->location}, variable));
    }
    jumps_.finish();
    inspectAction();
    result_.action->body->first = statements_.first();
    return result_;
  }

private:
  bool atKeywordStatement() const {
    return tokens_.at(LeftBrace) || (tokens_.kind() >= If && tokens_.kind() <= Asm);
  }

  /// The shown value is no part of the action yet, but deserves its warnings too.
  void inspectAction() {
    if (Expr* shown = result_.shown)
      statements_.add(makeValueStatement(parser_, StmtKind::Expression, shown->location, shown));
    result_.action->body->first = statements_.first();
    parser_.warnings.inspect(*result_.action);
    if (result_.shown) statements_.dropLast();
  }

  void parseAction() {
    const llvm::SaveAndRestore inAction(parser_.function, result_.action);
    const llvm::SaveAndRestore withJumps(parser_.jumps, &jumps_);
    parser_.localCount = result_.action->localCount;
    parser_.scopes.enter();
    if (atKeywordStatement())
      statements_.add(parseStatement(parser_));
    else
      parseExpressionStatement();
    parser_.scopes.leave();
    result_.action->localCount = parser_.localCount;
  }

  void parseExpressionStatement() {
    Expr* value = parseExpression(parser_);
    Expr* decayed = toValue(parser_, value);
    const bool hasSemicolon = tokens_.current().location != addedSemicolon_;
    tokens_.expect(Semicolon);
    const bool isLast = !hasSemicolon || tokens_.current().location == addedSemicolon_;
    if (isLast && isWorthShowing(*value, hasSemicolon))
      result_.shown = value;
    else
      statements_.add(makeValueStatement(parser_, StmtKind::Expression, value->location, decayed));
  }

  Parser& parser_;
  TokenCursor& tokens_;
  Location addedSemicolon_;
  ParsedInput result_;
  Jumps jumps_;
  StatementList statements_;
};

} // namespace

ParsedInput parseInput(Parser& parser, Preprocessor& preprocessor, PromptState& prompt,
                       const SourceText& text) {
  // The last semicolon may be left out, so one is put behind the input.
  preprocessor.restart();
  preprocessor.enter({text.path, {PaddedSemicolon, 1}});
  const Location addedSemicolon = preprocessor.files.lexer.location();
  parser.tokens.setAddedToken(addedSemicolon);
  preprocessor.enter(text);

  prompt.beginInput(addedSemicolon);
  const llvm::SaveAndRestore atPrompt(parser.prompt, &prompt);
  size_t firstUnchecked = parser.unit.symbols.size();
  const ParsedInput input = InputParser(parser, preprocessor.files.lexer.location(), addedSemicolon).parse();
  parseDeferredBodies(parser);
  // A variable that this input defines may have been declared by an earlier one.
  for (const Symbol* symbol : parser.unit.definitions)
    if (!symbol->type->isComplete()) firstUnchecked = std::min<size_t>(firstUnchecked, symbol->index);
  finishTranslationUnit(parser, firstUnchecked);
  parser.deprecatedUses.report(parser.env.diagnostics);
  checkReplacements(parser);
  return input;
}

} // namespace trefoil::c
