#include "c/prompt/completeness.h"

#include "c/lex/lexer.h"
#include "c/parse/specifiers.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

bool startsControl(const Token& token) {
  return token.is(If) || token.is(Switch) || token.is(For) || token.is(While);
}

/// What is known of the text, and of the last declaration or statement in it.
struct Shape {
  Environment& env;
  llvm::SmallVector<TokenKind> closers;
  int extraClosers = 0;
  int openConditionals = 0;
  int openDoLoops = 0;
  bool isBroken = false; ///< No further line could mend it.
  bool isHead = false;   ///< It began as a declaration or a control statement, and has no `=` so far.
  bool isTypedef = false;
  bool isAtStart = true;
  bool awaitsTagBody = false; ///< It has only got as far as `struct name`.
  Token last;

  void begin(Token token) {
    // A macro may stand for the head of a loop.
    if (token.isName() && token.name->macro)
      if (const llvm::ArrayRef<Token> body = token.name->macro->body(env);
          !body.empty() && startsControl(body[0]))
        token = body[0];
    isHead = startsDeclaration(token) || (startsControl(token) && !(token.is(While) && openDoLoops != 0));
    isTypedef = token.is(TokenKind::Typedef);
  }

  void add(const Token& token) {
    if (std::exchange(isAtStart, false) || (closers.empty() && last.is(Else))) begin(token);
    const bool isInside = !closers.empty();
    if (token.is(LeftBrace) || token.is(LeftParen) || token.is(LeftBracket))
      closers.push_back(static_cast<TokenKind>(static_cast<int>(token.kind) + 1));
    else if (token.kind >= LeftBrace && token.kind <= RightBracket)
      isBroken |= closers.empty() ? ++extraClosers != 0 : closers.pop_back_val() != token.kind;
    if (!isInside) {
      const bool isTagHead = token.is(TokenKind::Attribute) || token.is(LeftParen) ||
                             (token.is(Identifier) && !last.is(Identifier));
      awaitsTagBody = (token.kind >= Struct && token.kind <= Enum) || (awaitsTagBody && isTagHead);
    }
    last = token;
    if (!closers.empty()) return;
    if (token.is(Equal)) isHead = false;
    if (token.is(Do) || (token.is(While) && openDoLoops != 0)) openDoLoops += token.is(Do) ? 1 : -1;
    isAtStart = token.is(Semicolon) || (token.is(RightBrace) && !isTypedef);
  }

  bool isComplete() const {
    if (isBroken) return true;
    if (!closers.empty() || openConditionals > 0 || openDoLoops > 0 || awaitsTagBody) return false;
    if (last.is(RightParen)) return !isHead;
    if (last.is(RightBrace)) return !isTypedef;
    const bool needsOperand =
        last.kind >= Comma && last.kind <= PipePipe && !last.is(PlusPlus) && !last.is(MinusMinus);
    return !needsOperand && !startsDeclaration(last) && !last.is(Else);
  }
};

std::optional<Shape> shapeOf(Environment& env, llvm::StringRef text) {
  if (text.rtrim().ends_with("\\")) return std::nullopt;
  const std::string padded = text.str() + std::string(Arena::Padding, 0);
  Lexer lexer(env, llvm::StringRef(padded).take_front(text.size()), {});
  Shape shape{env};
  env.diagnostics.setMuted(true);
  for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) {
    if (!token.is(Directive)) {
      // A literal without its closing quote has taken the brackets on its line with it.
      shape.isBroken |=
          token.is(Stray) && shape.openConditionals == 0 && !llvm::is_contained(shape.closers, RightBrace);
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
  return isInComment ? std::nullopt : std::optional(shape);
}

} // namespace

bool isCompleteInput(Environment& env, llvm::StringRef text) {
  const std::optional<Shape> shape = shapeOf(env, text);
  return shape && shape->isComplete();
}

std::optional<int> bracketsOpenedBy(Environment& env, llvm::StringRef lines) {
  const std::optional<Shape> shape = shapeOf(env, lines);
  return shape ? std::optional(static_cast<int>(shape->closers.size()) - shape->extraClosers) : std::nullopt;
}

} // namespace trefoil::c
