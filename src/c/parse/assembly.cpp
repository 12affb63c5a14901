#include "c/parse/assembly.h"

#include "c/check/assembly/assembly.h"
#include "c/check/jumps.h"
#include "c/check/operands.h"
#include "c/parse/expressions.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

/// Joins adjacent literals, and notes where each line of the result begins.
AssemblyText parseText(Parser& parser) {
  std::string text;
  llvm::SmallVector<Location> lines;
  if (!parser.tokens.at(String)) parser.tokens.expected("assembly in quotes");
  while (parser.tokens.at(String)) {
    const Token token = parser.tokens.take();
    const StringExpr& piece = *as<StringExpr>(checkString(parser, token));
    if (piece.type->element->size() != 1)
      parser.report(token, msg::NotAllowedHere, "a wide string", "as assembly");
    for (const char character : piece.bytes) {
      if (text.empty() || text.back() == '\n') lines.push_back(token.location);
      text += character;
    }
  }
  return {parser.arena.copyText(text), parser.arena.copy(lines)};
}

WrittenText parseQuoted(Parser& parser, llvm::StringRef what) {
  const Location begin = parser.tokens.current().location;
  const llvm::StringRef text = parseStringText(parser, what);
  return {text, parser.tokens.since(begin)};
}

/// operand = ["[" name "]"] string "(" expression ")"
WrittenOperand parseOperand(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  WrittenOperand operand;
  if (tokens.at(LeftBracket)) {
    const Token open = tokens.take();
    if (const std::optional<Token> name = tokens.expectIdentifier("a name")) operand.name = name->name;
    tokens.close(open);
  }
  operand.constraint = parseQuoted(parser, "a constraint in quotes");
  const Token open = tokens.openParenthesis();
  operand.value = parseExpression(parser);
  tokens.close(open);
  return operand;
}

/// section = ":" [item {"," item}]
/// Returns whether the section is there.
bool parseSection(TokenCursor& tokens, llvm::function_ref<void()> parseItem) {
  if (!tokens.skip(Colon)) return false;
  if (tokens.at(Colon) || tokens.at(RightParen)) return true;
  do parseItem();
  while (tokens.skip(Comma));
  return true;
}

} // namespace

/// asm = "asm" {"volatile" | "inline" | "goto"} "(" string [outputs [inputs [clobbers [labels]]]] ")"
Stmt* parseAssemblyStatement(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  WrittenAssembly written{.location = tokens.take().location};
  bool isGoto = false;
  while (tokens.at(TokenKind::Volatile) || tokens.at(Inline) || tokens.at(Goto)) {
    written.isVolatile |= !tokens.at(Inline);
    isGoto |= tokens.take().is(Goto);
  }
  const Token open = tokens.openParenthesis();
  written.text = parseText(parser);
  written.isBasic = !parseSection(tokens, [&] { written.outputs.push_back(parseOperand(parser)); });
  parseSection(tokens, [&] { written.inputs.push_back(parseOperand(parser)); });
  parseSection(tokens, [&] { written.clobbers.push_back(parseQuoted(parser, "a register in quotes")); });
  if (isGoto) {
    parseSection(tokens, [&] {
      if (const std::optional<Token> name = tokens.expectIdentifier("a label"))
        written.labels.push_back(parser.jumps->addGoto(*name));
    });
    if (written.labels.empty()) tokens.expected("the labels of this 'asm goto'");
  }
  tokens.close(open);
  return tokens.hasFailed() ? nullptr : checkAssembly(parser, written);
}

/// file-asm = "asm" "(" string ")" ";"
void parseFileAssembly(Parser& parser) {
  TokenCursor& tokens = parser.tokens;
  tokens.take();
  const Token open = tokens.openParenthesis();
  parser.unit.assembly.push_back(parser.arena.make<AssemblyText>(parseText(parser)));
  tokens.close(open);
  tokens.expect(Semicolon);
}

} // namespace trefoil::c
