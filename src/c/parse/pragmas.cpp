#include "c/parse/pragmas.h"

#include "c/check/declarations.h"
#include "c/lex/lexer.h"
#include "c/parse/messages.h"

namespace trefoil::c {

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

/// attribute [name "."] ("push" [rule] | rule | "pop")
/// rule = "(" attribute-list "," "apply_to" "=" subject ")"
bool Pragmas::changeAttributes(llvm::ArrayRef<Token> operands) {
  if (operands.size() > 2 && operands[1].is(TokenKind::Dot)) operands = operands.drop_front(2);
  const llvm::StringRef action =
      !operands.empty() && operands[0].isName() ? operands.consume_front().text() : "";
  if (action == "push") pushedAttributeCounts_.push_back(attributes.size());
  if (pushedAttributeCounts_.empty()) return false;
  if (action == "pop") attributes.truncate(pushedAttributeCounts_.pop_back_val());
  if (operands.empty()) return action == "push" || action == "pop";

  const size_t keyword =
      llvm::find_if(operands, [](const Token& token) { return token.text() == "apply_to"; }) -
      operands.begin();
  if (keyword < 3 || !(operands[1].is(TokenKind::Attribute) || operands[1].is(TokenKind::LeftBracket)))
    return false;
  std::string subject;
  for (const Token& token : operands.drop_front(keyword)) subject += token.text();
  const auto isFor = [&](const std::string& name) {
    return subject == "apply_to=" + name + ")" || subject == "apply_to=any(" + name + "))";
  };
  if (!isFor("function") && !isFor("variable")) return false;
  attributes.push_back({checker_.env.arena.copy(operands.slice(1, keyword - 2)),
                        isFor("function") ? DeclKind::Function : DeclKind::Variable});
  return true;
}

/// "weak" name ["=" name] | "redefine_extname" name name
bool Pragmas::nameSymbol(llvm::ArrayRef<Token> words) {
  const bool isWeak = words[0].text() == "weak";
  const bool isWellFormed =
      isWeak ? words.size() == 2 || (words.size() == 4 && words[2].is(TokenKind::Equal)) : words.size() == 3;
  if (!isWellFormed || !words[1].isName() || !words.back().isName()) return false;
  Attributes added;
  if (isWeak) added.add(Attribute::Weak);
  if (!isWeak) added.changeOperands(checker_.env.arena).symbolName = words.back().text();
  if (words.size() == 4) {
    added.add(Attribute::Alias);
    added.changeOperands(checker_.env.arena).aliasTarget = words.back().text();
  }
  addAttributesByName(checker_, words[1].name, words[1].location, added);
  return true;
}

/// "STDC" name setting | "clang" "fp" {name "(" setting ")"} | "float_control" "(" name "," setting ... ")"
/// What makes arithmetic stricter holds for the whole file, and what would relax it is not needed. Returns
/// false for a setting that is neither.
bool Pragmas::changeFloats(llvm::ArrayRef<Token> words) {
  const auto names = llvm::to_vector(llvm::make_filter_range(words, std::mem_fn(&Token::isName)));
  const FloatOptions& options = checker_.env.code.floats;
  // Code that may read the environment is also exempt from -ffast-math and its parts.
  const bool isRelaxed =
      options.isFiniteOnly || !options.hasSignedZeros || options.usesReciprocals || options.approximates;
  TranslationUnit& unit = checker_.unit;
  for (const auto [first, second] : llvm::zip(names, llvm::drop_begin(names))) {
    const std::string setting = first.text().lower() + " " + second.text().lower();
    if (setting == "fp_contract off" || setting == "contract off")
      unit.fusesMultiplyAdd = false;
    else if (llvm::is_contained({"fenv_access on", "except on", "exceptions strict", "exceptions maytrap"},
                                setting))
      unit.readsFloatEnvironment = true;
    else if (llvm::is_contained({"precise on", "reassociate off", "reciprocal off"}, setting))
      unit.readsFloatEnvironment |= isRelaxed;
    else if (llvm::is_contained({"FENV_ROUND", "eval_method"}, first.text()))
      if (!llvm::is_contained({"FE_DYNAMIC", "source"}, second.text())) return false;
  }
  return true;
}

/// unused "(" name {"," name} ")"
void Pragmas::excuseUnused(llvm::ArrayRef<Token> operands) {
  for (const Token& token : operands)
    if (Variable* variable = token.isName() ? as<Variable>(lookUp(token.name)) : nullptr)
      variable->attributes.add(Attribute::Unused);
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
  } else if (word(0) == "weak" || word(0) == "redefine_extname") {
    if (!nameSymbol(tokens)) checker_.report(pragma.location, msg::InvalidPragma, word(0));
  } else if (word(0) == "clang" && word(1) == "attribute") {
    if (!changeAttributes(llvm::ArrayRef(tokens).drop_front(2)))
      refuse("this form of #pragma clang attribute");
  } else if (word(0) == "STDC" || word(0) == "float_control" || (word(0) == "clang" && word(1) == "fp")) {
    if (!changeFloats(tokens)) refuse("#pragma " + pragma.text().str());
  } else if (word(0) == "unused") {
    excuseUnused(llvm::ArrayRef(tokens).drop_front());
  } else if ((word(0) == "options" && word(1) == "align") || (word(0) == "align" && word(1) == "=")) {
    refuse("#pragma " + pragma.text().str());
  } else if (word(0) == "ms_struct" || word(0) == "scalar_storage_order" ||
             (word(0) == "clang" && word(1) == "section")) {
    refuse("#pragma " + (word(0) == "clang" ? "clang " + word(1).str() : word(0).str()));
  }
}

} // namespace trefoil::c
