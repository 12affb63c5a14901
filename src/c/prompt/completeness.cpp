#include "c/prompt/completeness.h"

#include "c/lex/lexer.h"
#include "c/parse/specifiers.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

/// What is known of the text, and of the last declaration or statement in it.
struct Shape {
  int openBrackets = 0;
  int openConditionals = 0;
  int openDoLoops = 0;
  bool isHead = false; ///< It began as a declaration or a control statement, and has no `=` so far.
  bool isAtStart = true;
  Token previous;
  Token last;

  void add(const Token& token) {
    if (std::exchange(isAtStart, false) || (openBrackets == 0 && last.is(Else)))
      isHead = startsDeclaration(token) || token.is(If) || token.is(Switch) || token.is(For) ||
               (token.is(While) && openDoLoops == 0);
    if (token.kind >= LeftBrace && token.kind <= RightBracket)
      openBrackets += token.is(LeftBrace) || token.is(LeftParen) || token.is(LeftBracket) ? 1 : -1;
    previous = std::exchange(last, token);
    if (openBrackets != 0) return;
    if (token.is(Equal)) isHead = false;
    if (token.is(Do) || (token.is(While) && openDoLoops != 0)) openDoLoops += token.is(Do) ? 1 : -1;
    isAtStart = token.is(Semicolon) || token.is(RightBrace);
  }

  bool isComplete() const {
    if (openBrackets < 0) return true;
    if (openBrackets > 0 || openConditionals > 0 || openDoLoops > 0) return false;
    if (last.is(RightParen)) return !isHead;
    if (previous.kind >= Struct && previous.kind <= Enum) return !last.is(Identifier);
    const bool needsOperand =
        last.kind >= Comma && last.kind <= PipePipe && !last.is(PlusPlus) && !last.is(MinusMinus);
    return !needsOperand && !startsDeclaration(last) && !last.is(Else);
  }
};

} // namespace

bool isCompleteInput(Environment& env, llvm::StringRef text) {
  if (text.rtrim().ends_with("\\")) return false;
  const std::string padded = text.str() + std::string(Arena::Padding, 0);
  Lexer lexer(env, llvm::StringRef(padded).take_front(text.size()), {});
  Shape shape;
  env.diagnostics.setMuted(true);
  for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) {
    if (!token.is(Directive)) {
      shape.add(token);
      continue;
    }
    lexer.beginDirective();
    const llvm::StringRef word = lexer.next().text();
    shape.openConditionals += word.starts_with("if") - (word == "endif");
    lexer.endDirective();
  }
  const bool isInComment = env.diagnostics.hasGivenUp();
  env.diagnostics.take();
  return !isInComment && shape.isComplete();
}

} // namespace trefoil::c
