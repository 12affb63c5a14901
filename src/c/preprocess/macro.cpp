#include "c/preprocess/macro.h"

#include "c/lex/characters.h"
#include "c/preprocess/messages.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

constexpr size_t MaxParameters = UINT16_MAX;

/// parameters = "(" [ {name ","} (name | "..." | name "...") ] ")"
bool readParameters(Environment& env, Lexer& lexer, Macro& macro) {
  llvm::SmallVector<Name*, 8> names;
  lexer.next();
  Token token = lexer.next();
  for (bool more = !token.is(RightParen); more;) {
    if (!token.isName() && !token.is(Ellipsis)) {
      env.diagnostics.report(token, msg::Expected, "a parameter name", token);
      return false;
    }
    Name* name = token.isName() ? token.name : env.names.intern("__VA_ARGS__");
    if (llvm::is_contained(names, name)) env.diagnostics.report(token, msg::DuplicateMacroParameter, name);
    if (names.size() == MaxParameters) {
      env.diagnostics.report(token, msg::OverLimit, "macro parameters", MaxParameters);
      return false;
    }
    names.push_back(name);
    if (token.isName()) token = lexer.next();
    macro.isVariadic = token.is(Ellipsis);
    if (macro.isVariadic) token = lexer.next();
    more = token.is(Comma) && !macro.isVariadic;
    if (more) token = lexer.next();
  }
  if (!token.is(RightParen)) {
    env.diagnostics.report(token, msg::Expected, macro.isVariadic ? "')'" : "',' or ')'", token);
    return false;
  }
  macro.isFunctionLike = true;
  macro.parameterNames = env.arena.copy(names).data();
  macro.parameterCount = names.size();
  return true;
}

class BodyReader {
public:
  BodyReader(Environment& env, Macro& macro)
      : env_(env), macro_(macro),
        lexer_(Lexer::forLine(env, {macro.bodyText, macro.bodyLength}, macro.bodyStart)) {}

  llvm::ArrayRef<Token> read() {
    readSequence(/*inVaOpt=*/false);
    if (!tokens_.empty()) tokens_[0].flags &= ~Token::Spacing;
    return tokens_;
  }

private:
  /// Reads to the end of the body, or to the `)` that closes a __VA_OPT__.
  void readSequence(bool inVaOpt) {
    std::optional<size_t> previous;
    std::optional<Token> paste;
    for (int depth = 0;;) {
      const Token token = lexer_.next();
      depth += token.is(LeftParen) - token.is(RightParen);
      if (token.isEnd() && inVaOpt) env_.diagnostics.report(token, msg::Expected, "')'", token);
      if (token.isEnd() || (inVaOpt && depth < 0)) break;
      if (token.is(HashHash)) {
        paste = token;
        if (!previous) break;
        continue;
      }
      const size_t index = tokens_.size();
      readElement(token, inVaOpt);
      if (std::exchange(paste, std::nullopt)) {
        tokens_[*previous].flags |= Token::PasteAfter | Token::Unexpanded;
        tokens_[index].flags |= Token::Unexpanded;
        macro_.pastes = true;
      }
      previous = index;
    }
    if (paste) env_.diagnostics.report(*paste, msg::PasteAtEdge);
  }

  void readElement(Token token, bool inVaOpt) {
    if (token.is(Hash) && macro_.isFunctionLike) {
      Token operand = classify(lexer_.peek(), inVaOpt);
      if (operand.is(MacroParameter) || operand.is(VaOpt)) {
        lexer_.next();
        operand.flags = token.flags | Token::Stringize;
        token = operand;
      } else if (!env_.source.isAssembly) {
        env_.diagnostics.report(token, msg::StringizeNeedsParameter);
      }
    }
    const size_t index = tokens_.size();
    tokens_.push_back(classify(token, inVaOpt));
    if (!tokens_[index].is(VaOpt)) return;
    if (const Token open = lexer_.next(); open.is(LeftParen))
      readSequence(/*inVaOpt=*/true);
    else
      env_.diagnostics.report(open, msg::Expected, "'('", open);
    tokens_[index].number = tokens_.size() - index - 1;
  }

  Token classify(Token token, bool inVaOpt) const {
    if (!token.isName()) return token;
    if (const auto* found = llvm::find(macro_.parameters(), token.name); found != macro_.parameters().end()) {
      token.kind = MacroParameter;
      token.number = found - macro_.parameterNames;
    } else if (macro_.isVariadic && !inVaOpt && token.text() == "__VA_OPT__") {
      token.kind = VaOpt;
    }
    return token;
  }

  Environment& env_;
  Macro& macro_;
  Lexer lexer_;
  llvm::SmallVector<Token, 64> tokens_;
};

bool areIdentical(Environment& env, Macro& first, Macro& second) {
  if (first.isFunctionLike != second.isFunctionLike || first.isVariadic != second.isVariadic ||
      first.parameters() != second.parameters())
    return false;
  return std::ranges::equal(first.body(env), second.body(env), [](const Token& a, const Token& b) {
    if (a.kind != b.kind || a.flags != b.flags) return false;
    return a.is(MacroParameter) || a.is(VaOpt) ? a.number == b.number : a.text() == b.text();
  });
}

} // namespace

void Macro::lexBody(Environment& env) {
  const llvm::ArrayRef<Token> body = env.arena.copy(BodyReader(env, *this).read());
  tokens = body.data();
  tokenCount = body.size();
  isLexed = true;
}

Name* checkMacroName(Environment& env, const Token& token) {
  if (token.isName()) return token.name;
  env.diagnostics.report(token, msg::Expected, "a macro name", token);
  return nullptr;
}

void defineMacro(Environment& env, const Token& token, Lexer& lexer) {
  Name* name = token.name;
  Macro& macro = *env.arena.make<Macro>();
  macro.definition = token.location;
  if (*skipSplices(lexer.remainingText()) == '(' && !readParameters(env, lexer, macro)) return;
  macro.bodyStart = lexer.location();
  const Lexer::Line line = lexer.skipLine();
  macro.bodyText = line.text.data();
  macro.bodyLength = line.text.size();
  // Only these can make a body invalid, and that must be reported even if the macro is never used.
  if ((line.hasHash || macro.isVariadic) && !env.sources.isInSystemHeader(token.location)) macro.lexBody(env);

  env.undo.remember(name->macro);
  if (Macro* old = std::exchange(name->macro, &macro);
      old && old->builtin == BuiltinMacro::None && !env.isInteractive &&
      !env.sources.isInSystemHeader(token.location) && !areIdentical(env, *old, macro)) {
    auto report = env.diagnostics.report(token, msg::MacroRedefined, name);
    if (old->definition.isValid())
      report.note(rangeOfName(name, old->definition), msg::MacroDefinedHere, name);
  }
}

} // namespace trefoil::c
