#include "c/preprocess/pragmas.h"

#include "c/lex/literals.h"
#include "c/preprocess/messages.h"
#include "support/diagnostic_policy.h"

namespace trefoil::c {
namespace {

/// The joined string literals among `tokens`.
llvm::StringRef stringOperand(Environment& env, llvm::ArrayRef<Token> tokens) {
  const auto strings = llvm::to_vector(
      llvm::make_filter_range(tokens, [](const Token& token) { return token.is(TokenKind::String); }));
  return strings.empty() ? "" : readString(env, strings).bytes;
}

TokenBuffer expanded(Preprocessor& preprocessor, llvm::ArrayRef<Token> tokens) {
  TokenBuffer written(tokens);
  written.emplace_back();
  TokenBuffer result;
  preprocessor.expandArgument(written.data(), result);
  return result;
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

/// diagnostic ("push" | "pop" | ("ignored" | "warning" | "error" | "fatal") string)
void changeWarnings(Preprocessor& preprocessor, llvm::ArrayRef<Token> operands, Location location) {
  using enum WarningOptions::Request;
  Diagnostics& diagnostics = preprocessor.env.diagnostics;
  const SourceRange pragma{preprocessor.env.sources.useOf(location), preprocessor.files.lexer.location()};
  const llvm::StringRef action = operands.empty() ? "" : operands[0].text();
  if (action == "push") return diagnostics.pushRules();
  if (action == "pop") {
    if (!diagnostics.popRules(pragma))
      diagnostics.report(location, msg::InvalidDiagnosticPragma, "there is no push for it to pop");
    return;
  }
  const llvm::StringRef option = stringOperand(preprocessor.env, operands);
  const std::string name = option.substr(2).str();
  if (!llvm::is_contained({"ignored", "warning", "error", "fatal"}, action) || !option.starts_with("-W")) {
    diagnostics.report(location, msg::InvalidDiagnosticPragma,
                       "it needs push, pop, or one of ignored, warning and error with a \"-Wname\"");
  } else if (!isKnownWarning(name)) {
    diagnostics.report(location, msg::UnknownWarningInPragma, option);
  } else if (action == "ignored") {
    diagnostics.addRule({name, Disable}, pragma);
  } else {
    ++preprocessor.enablingPragmas;
    diagnostics.addRule({name, Enable}, pragma);
    diagnostics.addRule({name, action == "warning" ? NotAsError : AsError}, pragma);
  }
}

std::string spell(llvm::ArrayRef<Token> tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && (token.flags & Token::Spacing)) text += ' ';
    text += token.text();
  }
  return text;
}

} // namespace

std::optional<Token> runPragma(Preprocessor& preprocessor, Lexer lexer, Location location) {
  Environment& env = preprocessor.env;
  TokenBuffer tokens;
  for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) tokens.push_back(token);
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
    env.diagnostics.report(location, msg::PragmaMessage, stringOperand(env, expanded(preprocessor, tokens)));
  } else {
    if (is({"GCC", "diagnostic"}) || is({"clang", "diagnostic"}))
      changeWarnings(preprocessor, llvm::ArrayRef(tokens).drop_front(2), location);
    // The parser has no macros, and an alignment may be given by one.
    if (is({"pack"})) tokens = expanded(preprocessor, tokens);
    return Token::withText(env.arena, TokenKind::Pragma, location, spell(tokens));
  }
  return std::nullopt;
}

} // namespace trefoil::c
