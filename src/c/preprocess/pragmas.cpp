#include "c/preprocess/pragmas.h"

#include "c/lex/literals.h"
#include "c/preprocess/messages.h"

namespace trefoil::c {
namespace {

/// The joined string literals among `tokens`.
llvm::StringRef stringOperand(Environment& env, llvm::ArrayRef<Token> tokens) {
  const auto strings = llvm::to_vector(
      llvm::make_filter_range(tokens, [](const Token& token) { return token.is(TokenKind::String); }));
  return strings.empty() ? "" : readString(env, strings).bytes;
}

void popMacro(Preprocessor& preprocessor, Name* name) {
  preprocessor.env.undo.remember(name->macro);
  if (auto& pushed = preprocessor.pushedMacros[name]; !pushed.empty()) name->macro = pushed.pop_back_val();
}

void markRestAsSystemHeader(Preprocessor& preprocessor) {
  if (preprocessor.files.depth() == 1) return;
  const Location here = preprocessor.files.lexer.location();
  const Position position = preprocessor.env.sources.positionOf(here);
  preprocessor.env.sources.renumber(here, position.line, position.path, /*isSystem=*/true);
  preprocessor.files.current().isSystem = true;
}

/// The parser has no macros, so an alignment given by one is put in here.
Token withAlignmentExpanded(Environment& env, Token token) {
  constexpr int MaxSteps = 100;
  for (int i = 0; i < MaxSteps && token.isName() && token.name->macro && !token.name->macro->isFunctionLike;
       ++i) {
    const llvm::ArrayRef<Token> body = token.name->macro->body(env);
    if (body.size() != 1) break;
    token = body[0];
  }
  return token;
}

} // namespace

std::optional<Token> runPragma(Preprocessor& preprocessor, Lexer lexer, Location location) {
  Environment& env = preprocessor.env;
  llvm::SmallVector<Token> tokens;
  std::string text;
  for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) {
    if (!tokens.empty() && (token.flags & Token::Spacing)) text += ' ';
    text +=
        (!tokens.empty() && tokens[0].text() == "pack" ? withAlignmentExpanded(env, token) : token).text();
    tokens.push_back(token);
  }
  const auto is = [&](std::initializer_list<llvm::StringRef> words) {
    return std::ranges::equal(words, llvm::ArrayRef(tokens).take_front(words.size()), {}, {}, &Token::text);
  };

  if (is({"once"})) {
    bool& isOnce = preprocessor.files.current().header->isOnce;
    env.undo.remember(isOnce);
    isOnce = true;
  } else if (is({"push_macro"})) {
    Name* name = env.names.intern(stringOperand(env, tokens));
    preprocessor.pushedMacros[name].push_back(name->macro);
  } else if (is({"pop_macro"})) {
    popMacro(preprocessor, env.names.intern(stringOperand(env, tokens)));
  } else if (is({"GCC", "system_header"}) || is({"clang", "system_header"})) {
    markRestAsSystemHeader(preprocessor);
  } else if (is({"GCC", "error"})) {
    env.diagnostics.report(location, msg::PragmaError, stringOperand(env, tokens));
  } else if (is({"GCC", "warning"}) || is({"message"})) {
    env.diagnostics.report(location, msg::PragmaMessage, stringOperand(env, tokens));
  } else {
    return Token::withText(env.arena, TokenKind::Pragma, location, text);
  }
  return std::nullopt;
}

} // namespace trefoil::c
