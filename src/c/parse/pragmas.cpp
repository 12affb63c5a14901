#include "c/parse/pragmas.h"

#include "c/check/declarations.h"
#include "c/lex/lexer.h"
#include "c/parse/messages.h"

namespace trefoil::c {

namespace {

/// diagnostic ("push" | "pop" | ("ignored" | "warning" | "error") string)
void changeWarnings(Diagnostics& diagnostics, llvm::StringRef action, llvm::StringRef option) {
  using enum WarningOptions::Request;
  if (action == "push") diagnostics.pushRules();
  if (action == "pop") diagnostics.popRules();
  if (!option.consume_front("-W")) return;
  if (action == "ignored" || action == "error")
    diagnostics.addRule({option.str(), action == "error" ? AsError : Disable});
  if (action == "warning")
    for (const auto request : {Enable, NotAsError}) diagnostics.addRule({option.str(), request});
}

} // namespace

Visibility visibilityNamed(llvm::StringRef word) {
  if (word == "default") return Visibility::Default;
  if (word == "hidden" || word == "internal") return Visibility::Hidden;
  return word == "protected" ? Visibility::Protected : Visibility::Unspecified;
}

/// pack "(" [("push" | "pop") ["," name] ","] [number] ")"
bool Pragmas::pack(llvm::ArrayRef<Token> operands) {
  if (operands.size() < 2 || !operands.front().is(TokenKind::LeftParen) ||
      !operands.back().is(TokenKind::RightParen))
    return false;
  llvm::StringRef action;
  const Name* label = nullptr;
  std::optional<uint32_t> value;
  for (const Token& token : operands.drop_front().drop_back()) {
    uint32_t number = 0;
    if (token.is(TokenKind::Number) && !token.text().getAsInteger(0, number) && number <= 16 &&
        (number & (number - 1)) == 0)
      value = number;
    else if (action.empty() && (token.text() == "push" || token.text() == "pop"))
      action = token.text();
    else if (token.isName() && !action.empty())
      label = token.name;
    else if (!token.is(TokenKind::Comma))
      return false;
  }
  if (action == "push") pushedPackings_.emplace_back(label, packing);
  while (action == "pop" && !pushedPackings_.empty()) {
    const auto [name, saved] = pushedPackings_.pop_back_val();
    packing = saved;
    if (!label || name == label) break;
  }
  if (value || action.empty()) packing = value.value_or(0);
  return true;
}

/// visibility ("push" "(" word ")" | "pop")
bool Pragmas::changeVisibility(llvm::ArrayRef<Token> operands) {
  if (operands.size() == 1 && operands[0].text() == "pop" && !visibilities_.empty()) {
    visibilities_.pop_back();
    return true;
  }
  if (operands.size() != 4 || operands[0].text() != "push") return false;
  return visibilities_.emplace_back(visibilityNamed(operands[2].text())) != Visibility::Unspecified;
}

void Pragmas::run(const Token& pragma) {
  llvm::SmallVector<Token> tokens;
  Lexer lexer = Lexer::forLine(checker_.env, pragma.text(), pragma.location);
  for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) tokens.push_back(token);
  const auto word = [&](size_t index) { return index < tokens.size() ? tokens[index].text() : ""; };
  const auto refuse = [&](llvm::StringRef what) { checker_.report(pragma.location, msg::Unsupported, what); };

  if (word(0) == "pack") {
    if (!pack(llvm::ArrayRef(tokens).drop_front()))
      checker_.report(pragma.location, msg::InvalidPragma, "pack");
  } else if (word(0) == "GCC" && word(1) == "visibility") {
    if (!changeVisibility(llvm::ArrayRef(tokens).drop_front(2)))
      checker_.report(pragma.location, msg::InvalidPragma, "GCC visibility");
  } else if ((word(0) == "GCC" || word(0) == "clang") && word(1) == "diagnostic") {
    changeWarnings(checker_.env.diagnostics, word(2), word(3).trim('"'));
  } else if (word(0) == "weak") {
    if (tokens.size() == 2 && tokens[1].isName())
      declareWeak(checker_, tokens[1].name);
    else
      refuse("#pragma weak with an alias");
  } else if (word(0) == "STDC" && word(1) == "FP_CONTRACT" && word(2) == "OFF") {
    checker_.unit.fusesMultiplyAdd = false;
  } else if (word(0) == "STDC" && word(1) == "FENV_ACCESS" && word(2) == "ON") {
    checker_.unit.readsFloatEnvironment = true;
  } else if (word(0) == "redefine_extname" || word(0) == "ms_struct" || word(0) == "scalar_storage_order" ||
             (word(0) == "clang" && (word(1) == "attribute" || word(1) == "section"))) {
    refuse("#pragma " + (word(0) == "clang" ? "clang " + word(1).str() : word(0).str()));
  }
}

} // namespace trefoil::c
