#include "c/parse/statements.h"

#include "c/check/calls.h"
#include "c/check/conversions.h"
#include "c/check/jumps.h"
#include "c/parse/assembly.h"
#include "c/parse/attributes.h"
#include "c/parse/declarations.h"
#include "c/parse/expressions.h"
#include "c/parse/specifiers.h"
#include "ir/dialogue.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

using enum TokenKind;

/// The scope of a block, or of a statement that holds others.
class BlockScope {
public:
  explicit BlockScope(Parser& parser) : parser_(parser), nested_(parser), outer_(parser.jumps->enterBlock()) {
    parser.scopes.enter();
  }
  BlockScope(const BlockScope&) = delete;
  BlockScope& operator=(const BlockScope&) = delete;
  ~BlockScope() {
    parser_.scopes.leave();
    parser_.jumps->leaveBlock(outer_);
  }

private:
  Parser& parser_;
  Nested nested_;
  Jumps::BlockState outer_;
};

Block* makeBlock(Parser& parser, Location begin, const StatementList& statements) {
  auto* block = makeStatement<Block>(parser, StmtKind::Block, begin);
  block->first = statements.first();
  block->end = parser.tokens.since(begin).end;
  return block;
}

LabelStmt* makeLabelStatement(Parser& parser, StmtKind kind, Location location, Label* label) {
  return parser.arena.make<LabelStmt>(Stmt{kind, kind == StmtKind::Label, location}, label);
}

/// label = name ":" | "case" conditional ["..." conditional] ":" | "default" ":"
/// Null if there is none here. `attributes` are those in front of it.
Stmt* parseLabel(Parser& parser, Attributes& attributes) {
  TokenCursor& tokens = parser.tokens;
  if (!tokens.at(Case) && !tokens.at(Default) && !(tokens.at(Identifier) && tokens.peek().is(Colon)))
    return nullptr;
  const Token first = tokens.take();
  Expr* low = first.is(Case) ? parseConditional(parser) : nullptr;
  Expr* high = low && tokens.skip(Ellipsis) ? parseConditional(parser) : nullptr;
  tokens.expect(Colon);
  if (first.is(Identifier) && tokens.at(TokenKind::Attribute)) parseAttributes(parser, attributes);
  Label* label =
      first.is(Identifier) ? parser.jumps->defineLabel(first) : parser.jumps->addCase(first, low, high);
  LabelStmt* statement = makeLabelStatement(parser, StmtKind::Label, first.location, label);
  statement->mayBeUnused = attributes.has(c::Attribute::Unused);
  return statement;
}

/// A statement whose attributes have been read.
Stmt* parseAttributedStatement(Parser& parser, const Attributes& attributes) {
  if (attributes.has(c::Attribute::Fallthrough) && parser.tokens.at(Semicolon))
    return makeStatement<Stmt>(parser, StmtKind::Fallthrough, parser.tokens.take().location);
  const Location begin = parser.tokens.current().location;
  Stmt* statement = parseStatement(parser);
  if (attributes.has(c::Attribute::MustTail)) checkTailCall(parser, statement, begin);
  return statement;
}

/// A statement that is part of another, with the labels in front of it.
Stmt* parseSubstatement(Parser& parser) {
  if (parser.tokens.at(LeftBrace)) return parseStatement(parser);
  const BlockScope scope(parser);
  const Location begin = parser.tokens.current().location;
  StatementList labeled;
  Attributes attributes;
  parseAttributes(parser, attributes);
  while (Stmt* label = parseLabel(parser, attributes)) {
    labeled.add(label);
    parseAttributes(parser, attributes);
  }
  Stmt* statement = parseAttributedStatement(parser, attributes);
  if (!labeled.first()) return statement;
  labeled.add(statement);
  Block* block = makeBlock(parser, begin, labeled);
  block->containsLabel = true;
  return block;
}

Expr* parseParenthesized(Parser& parser) {
  const Token open = parser.tokens.openParenthesis();
  Expr* expr = parseExpression(parser);
  parser.tokens.close(open);
  return expr;
}

/// if = "if" "(" expression ")" statement ["else" statement]
Stmt* parseIf(Parser& parser) {
  const BlockScope scope(parser);
  auto* statement = makeStatement<IfStmt>(parser, StmtKind::If, parser.tokens.take().location);
  statement->condition = checkCondition(parser, parseParenthesized(parser));
  statement->then = parseSubstatement(parser);
  if (parser.tokens.skip(Else))
    statement->otherwise = parser.tokens.at(If) ? parseStatement(parser) : parseSubstatement(parser);
  return statement;
}

/// switch = "switch" "(" expression ")" statement
Stmt* parseSwitch(Parser& parser) {
  const BlockScope scope(parser);
  auto* statement = makeStatement<SwitchStmt>(parser, StmtKind::Switch, parser.tokens.take().location);
  Expr* value = toValue(parser, parseParenthesized(parser));
  if (!value->type->isInteger() && !value->isError())
    value = parser.fail(value->mark(), msg::WrongType, "the value of a switch", "an integer", value->type);
  if (value->type->width() > 128)
    value = parser.fail(value->mark(), msg::Unsupported, "a switch on more than 128 bits");
  statement->value = promote(parser, value);
  parser.jumps->beginSwitch(*statement);
  statement->body = parseSubstatement(parser);
  parser.jumps->endSwitch();
  return statement;
}

Stmt* parseLoopBody(Parser& parser) {
  const llvm::SaveAndRestore inLoop(parser.jumps->loopDepth, parser.jumps->loopDepth + 1);
  return parseSubstatement(parser);
}

/// while = "while" "(" expression ")" statement
Stmt* parseWhile(Parser& parser) {
  const BlockScope scope(parser);
  auto* loop = makeStatement<LoopStmt>(parser, StmtKind::While, parser.tokens.take().location);
  loop->condition = checkCondition(parser, parseParenthesized(parser));
  loop->body = parseLoopBody(parser);
  return loop;
}

/// do-while = "do" statement "while" "(" expression ")" ";"
Stmt* parseDoWhile(Parser& parser) {
  const BlockScope scope(parser);
  auto* loop = makeStatement<LoopStmt>(parser, StmtKind::DoWhile, parser.tokens.take().location);
  loop->body = parseLoopBody(parser);
  parser.tokens.expect(While);
  loop->condition = checkCondition(parser, parseParenthesized(parser));
  parser.tokens.expect(Semicolon);
  return loop;
}

/// expression-statement = [expression] ";"
Stmt* parseExpressionStatement(Parser& parser) {
  if (parser.tokens.skip(Semicolon)) return nullptr;
  const Location begin = parser.tokens.current().location;
  Expr* value = toValue(parser, parseExpression(parser));
  parser.tokens.expect(Semicolon);
  return makeValueStatement(parser, StmtKind::Expression, begin, value);
}

/// for = "for" "(" (declaration | expression-statement) [expression] ";" [expression] ")" statement
Stmt* parseFor(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  const BlockScope scope(parser);
  auto* loop = makeStatement<LoopStmt>(parser, StmtKind::While, tokens.take().location);
  const Token open = tokens.openParenthesis();
  StatementList statements;
  if (atDeclaration(parser))
    parseDeclaration(parser, &statements);
  else
    statements.add(parseExpressionStatement(parser));

  const uint32_t entriesBefore = parser.jumps->entryCount();
  if (!tokens.at(Semicolon)) loop->condition = checkCondition(parser, parseExpression(parser));
  tokens.expect(Semicolon);
  if (!tokens.at(RightParen)) loop->step = toValue(parser, parseExpression(parser));
  tokens.close(open);
  loop->body = parseLoopBody(parser);
  loop->containsLabel = parser.jumps->entryCount() != entriesBefore;
  statements.add(loop);
  return makeBlock(parser, loop->location, statements);
}

/// goto = "goto" (name | "*" expression)
Stmt* parseGoto(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  const Location location = tokens.take().location;
  if (tokens.skip(Star)) {
    const QualType address = parser.types.pointerTo({parser.types.voidType().get(), Qualifier::Const});
    Expr* target = convertImplicitly(parser, parseExpression(parser), address, Conversion::JumpTarget);
    parser.jumps->addComputedGoto(location);
    return makeValueStatement(parser, StmtKind::ComputedGoto, location, target);
  }
  const std::optional<Token> name = tokens.expectIdentifier("a label");
  return name ? makeLabelStatement(parser, StmtKind::Goto, location, parser.jumps->addGoto(*name)) : nullptr;
}

Stmt* parseBreakOrContinue(Parser& parser) {
  const Token keyword = parser.tokens.take();
  if (parser.jumps->loopDepth == 0 && !(keyword.is(Break) && parser.jumps->isInSwitch()))
    parser.report(keyword, msg::NotAllowedHere, diagnosticText(keyword),
                  keyword.is(Break) ? "outside a loop or a switch" : "outside a loop");
  return makeStatement<Stmt>(parser, keyword.is(Break) ? StmtKind::Break : StmtKind::Continue,
                             keyword.location);
}

/// return = "return" [expression]
Stmt* parseReturn(Parser& parser) {
  const Token keyword = parser.tokens.take();
  const Function& function = *parser.function;
  const QualType result = function.definedType->element;
  Expr* value = parser.tokens.at(Semicolon) ? nullptr : toValue(parser, parseExpression(parser));
  if (function.name->text() == Dialogue::ActionName)
    parser.report(keyword, msg::NotAllowedHere, "'return'", "outside a function");
  else if (!value && !result->isVoid() && !result->isError())
    parser.report(keyword, msg::MissingReturnValue, function.name);
  else if (value && !result->isVoid())
    value = convertImplicitly(parser, value, result, Conversion::Result);
  else if (value && !value->type->isVoid() && !value->isError())
    parser.report(value->mark(), msg::UnwantedReturnValue, function.name);
  return makeValueStatement(parser, StmtKind::Return, keyword.location, value);
}

Stmt* parseUnmarkedStatement(Parser& parser) {
  const auto terminated = [&](Stmt* statement) {
    parser.tokens.expect(Semicolon);
    return statement;
  };
  switch (parser.tokens.kind()) {
  case LeftBrace: {
    const BlockScope scope(parser);
    StatementList statements;
    return parseBlock(parser, statements);
  }
  case If: return parseIf(parser);
  case Switch: return parseSwitch(parser);
  case While: return parseWhile(parser);
  case Do: return parseDoWhile(parser);
  case For: return parseFor(parser);
  case Goto: return terminated(parseGoto(parser));
  case Break:
  case Continue: return terminated(parseBreakOrContinue(parser));
  case Return: return terminated(parseReturn(parser));
  case Asm: return terminated(parseAssemblyStatement(parser));
  default: return parseExpressionStatement(parser);
  }
}

/// local-labels = "__label__" name {"," name} ";"
void parseLocalLabels(Parser& parser) {
  do
    if (const std::optional<Token> name = parser.tokens.expectIdentifier("a label"))
      parser.jumps->declareLocalLabel(*name);
  while (parser.tokens.skip(Comma));
  parser.tokens.expect(Semicolon);
}

/// block-item = label | declaration | statement | local-labels
void parseBlockItem(Parser& parser, StatementList& statements) {
  TokenCursor& tokens = parser.tokens;
  while (tokens.skip(Extension)) {
  }
  // Only what follows tells whether attributes begin a declaration.
  Attributes attributes;
  parseAttributes(parser, attributes);
  if (Stmt* label = parseLabel(parser, attributes))
    statements.add(label);
  else if (atDeclaration(parser))
    parseDeclaration(parser, &statements, attributes);
  else if (tokens.skip(LocalLabel))
    parseLocalLabels(parser);
  else
    statements.add(parseAttributedStatement(parser, attributes));
}

} // namespace

/// An unknown name before another name, or before `*`, is taken for a misspelled type.
bool atDeclaration(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  if (startsDeclaration(tokens.current()) || atAttributes(parser)) return true;
  return tokens.at(Identifier) && !tokens.current().name->ordinary &&
         (tokens.peek().is(Identifier) || tokens.peek().is(Star) || startsDeclaration(tokens.peek()));
}

/// statement = block | if | switch | while | do-while | for | (jump | asm) ";" | expression-statement
Stmt* parseStatement(Parser& parser) {
  const llvm::SaveAndRestore ownCount(parser.chainedOperators);
  const uint32_t entriesBefore = parser.jumps->entryCount();
  Stmt* statement = parseUnmarkedStatement(parser);
  if (statement) statement->containsLabel = parser.jumps->entryCount() != entriesBefore;
  return statement;
}

/// block = "{" {block-item} "}"
Block* parseBlock(Parser& parser, StatementList& statements) {
  TokenCursor& tokens = parser.tokens;
  const Token open = tokens.take();
  for (const int depth = tokens.braceDepth(); !tokens.at(RightBrace) && !tokens.at(EndOfFile);
       tokens.recover(depth))
    parseBlockItem(parser, statements);
  Block* block = makeBlock(parser, open.location, statements);
  block->end = tokens.current().location;
  tokens.close(open);
  return block;
}

Expr* parseStatementExpression(Parser& parser) {
  const Token open = parser.tokens.current();
  if (!parser.function) {
    parser.report(open, msg::NotAllowedHere, "a statement expression", "outside a function");
    parser.tokens.fail();
    return parser.errorExpr();
  }
  const BlockScope scope(parser);
  parser.jumps->addLocal(
      *makeVariable(parser, nullptr, open.location, parser.types.intType(), Storage::Automatic));
  StatementList statements;
  Block* block = parseBlock(parser, statements);
  Expr* result = nullptr;
  if (const Stmt* last = statements.last(); last && last->kind == StmtKind::Expression) {
    result = static_cast<const ValueStmt*>(last)->value;
    statements.dropLast();
    block->first = statements.first();
  }
  return parser.make<StatementsExpr>(ExprKind::Statements,
                                     result ? result->type.unqualified() : parser.types.voidType(), open,
                                     block, result);
}

} // namespace trefoil::c
