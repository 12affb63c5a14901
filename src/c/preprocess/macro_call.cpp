#include "c/preprocess/macro_call.h"

#include "c/preprocess/messages.h"

#include <llvm/ADT/SmallString.h>

namespace trefoil::c {
namespace {

using enum TokenKind;

size_t lengthOf(llvm::ArrayRef<Token> tokens) {
  size_t length = 0;
  for (const Token& token : tokens) length += token.text().size();
  return length;
}

Token stringize(Arena& arena, llvm::ArrayRef<Token> tokens, Location location) {
  llvm::SmallString<128> text("\"");
  for (const Token& token : tokens) {
    if (&token != tokens.begin() && (token.flags & Token::Spacing)) text += ' ';
    const bool isQuoted = token.is(String) || token.is(Character);
    for (const char c : token.text()) {
      if (c == '"' || (c == '\\' && isQuoted)) text += '\\';
      text += c;
    }
  }
  // A final stray backslash would swallow the closing quote.
  if ((text.size() - llvm::StringRef(text).rtrim('\\').size()) % 2 != 0) text.pop_back();
  text += '"';
  return Token::withText(arena, String, location, text);
}

std::optional<Token> paste(Environment& env, const Token& left, const Token& right) {
  llvm::SmallString<128> text({left.text(), right.text()});
  const size_t length = text.size();
  text.append(Arena::Padding, 0);
  const bool opensComment = text.starts_with("/*") || text.starts_with("//");
  Lexer lexer = Lexer::forLine(env, text.substr(0, length), left.location);
  Token token = opensComment ? Token{} : lexer.next();
  if (lexer.remainingText() != text.data() + length || token.is(Stray)) {
    // An assembler has tokens of its own, such as `.L1`.
    if (!env.source.isAssembly) env.diagnostics.report(left, msg::InvalidPaste, left, right);
    return std::nullopt;
  }
  if (token.isName())
    token.length = left.length;
  else
    token = Token::withText(env.arena, token.kind, left.location, token.text());
  token.flags = left.flags & Token::Spacing;
  return token;
}

class MacroCall {
public:
  MacroCall(Preprocessor& preprocessor, const Macro& macro, uint32_t shift)
      : preprocessor_(preprocessor), env_(preprocessor.env), macro_(macro), shift_(shift),
        written_(preprocessor.borrowBuffer()) {}
  MacroCall(const MacroCall&) = delete;
  MacroCall& operator=(const MacroCall&) = delete;
  ~MacroCall() {
    preprocessor_.returnBuffer(std::move(written_));
    if (expanded_) preprocessor_.returnBuffer(std::move(expanded_));
  }

  bool readArguments(const Token& name);

  /// What is left of the empty elements at the end of a body, or of a __VA_OPT__.
  struct Tail {
    uint8_t spacing = 0;
    bool isPlacemarker = false; ///< The result of a `##` whose operands were empty.
  };
  Tail substitute(llvm::ArrayRef<Token> body, TokenBuffer& out);

private:
  struct Argument {
    uint32_t begin = 0;
    uint32_t size = 0;
    uint32_t expandedBegin = 0;
    uint32_t expandedSize = 0;
    bool hasMacros = false;
    bool isExpanded = false;
  };

  bool checkArgumentCount(const Token& name);
  Tail appendElement(const Token& element, TokenBuffer& out);
  bool isGnuComma(const Token& element) const;
  void join(const Token& element, size_t right, TokenBuffer& out);
  llvm::ArrayRef<Token> written(size_t index) const {
    return llvm::ArrayRef(*written_).slice(arguments_[index].begin, arguments_[index].size);
  }
  llvm::ArrayRef<Token> expanded(size_t index);

  Preprocessor& preprocessor_;
  Environment& env_;
  const Macro& macro_;
  uint32_t shift_;
  std::unique_ptr<TokenBuffer> written_; ///< The arguments, each followed by an EndOfFile token.
  std::unique_ptr<TokenBuffer> expanded_;
  llvm::SmallVector<Argument, 8> arguments_;
  bool omitsVariableArguments_ = false;
};

bool MacroCall::readArguments(const Token& name) {
  preprocessor_.nextUnexpanded();
  bool hasMacros = false;
  uint32_t begin = 0;
  for (int depth = 0;;) {
    const Token token = preprocessor_.nextUnexpanded();
    if (LLVM_UNLIKELY(token.isEnd())) {
      preprocessor_.unreadEnd(token);
      env_.diagnostics.report(name, msg::UnterminatedMacroCall, name.name);
      if (token.is(EndOfFile)) env_.diagnostics.giveUp();
      return false;
    }
    depth += token.is(LeftParen) - token.is(RightParen);
    const bool separates = token.is(Comma) && depth == 0 &&
                           !(macro_.isVariadic && arguments_.size() + 1 == macro_.parameterCount);
    if (depth >= 0 && !separates) {
      hasMacros |= token.isName() && token.name->macro;
      // Changing one byte of a token and then copying it whole would stall the processor.
      written_->push_back(token);
      if (token.flags & Token::StartOfLine) written_->back().flags &= ~Token::StartOfLine;
      continue;
    }
    Argument& argument = arguments_.emplace_back();
    argument.begin = begin;
    argument.size = written_->size() - begin;
    argument.hasMacros = std::exchange(hasMacros, false);
    written_->emplace_back();
    begin = written_->size();
    if (depth >= 0) continue;
    preprocessor_.budget.replace(written_->size() + 1, 0);
    return checkArgumentCount(name);
  }
}

bool MacroCall::checkArgumentCount(const Token& name) {
  const size_t wanted = macro_.parameterCount;
  if (macro_.isVariadic && arguments_.size() + 1 == wanted) {
    arguments_.emplace_back();
    omitsVariableArguments_ = true;
  }
  if (arguments_.size() == wanted || (wanted == 0 && written_->size() == 1)) return true;
  env_.diagnostics
      .report(name, msg::MacroArgumentCount, name.name,
              macro_.isVariadic ? "at least " + std::to_string(wanted - 1) : std::to_string(wanted),
              arguments_.size())
      .note(rangeOfName(name.name, macro_.definition), msg::MacroDefinedHere, name.name);
  // What should have stood here is unknown, so further errors would be guesses.
  env_.diagnostics.giveUp();
  return false;
}

llvm::ArrayRef<Token> MacroCall::expanded(size_t index) {
  Argument& argument = arguments_[index];
  if (!argument.hasMacros) return written(index);
  if (!argument.isExpanded && preprocessor_.budget.work(argument.size)) {
    if (!expanded_) expanded_ = preprocessor_.borrowBuffer();
    argument.expandedBegin = expanded_->size();
    preprocessor_.expandArgument(written(index).data(), *expanded_);
    argument.expandedSize = expanded_->size() - argument.expandedBegin;
    argument.isExpanded = true;
  }
  return argument.isExpanded ? llvm::ArrayRef(*expanded_).slice(argument.expandedBegin, argument.expandedSize)
                             : llvm::ArrayRef<Token>();
}

/// Appends what a parameter or a __VA_OPT__ stands for.
MacroCall::Tail MacroCall::appendElement(const Token& element, TokenBuffer& out) {
  const size_t start = out.size();
  Tail tail;
  ExpansionBudget& budget = preprocessor_.budget;
  if (element.is(MacroParameter)) {
    const llvm::ArrayRef<Token> tokens = element.flags & (Token::Stringize | Token::Unexpanded)
                                             ? written(element.number)
                                             : expanded(element.number);
    if (budget.replace(1, tokens.size())) out.append(tokens.begin(), tokens.end());
  } else if (!expanded(macro_.parameterCount - 1).empty()) {
    tail = substitute({&element + 1, element.number}, out);
  }

  if (!(element.flags & Token::Stringize)) return tail;
  const llvm::ArrayRef<Token> operand = llvm::ArrayRef(out).drop_front(start);
  const bool fits = budget.replace(operand.size(), 1) && budget.work(lengthOf(operand));
  const Token string =
      stringize(env_.arena, fits ? operand : llvm::ArrayRef<Token>(), element.location + shift_);
  out.truncate(start);
  out.push_back(string);
  return {};
}

/// In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if there are no variable arguments.
bool MacroCall::isGnuComma(const Token& element) const {
  return macro_.isVariadic && element.is(MacroParameter) && element.number + 1 == macro_.parameterCount &&
         (&element)[-1].is(Comma) && !(element.flags & Token::Stringize);
}

/// Applies the `##` between `out[right - 1]` and what `element` has appended from `right` on.
void MacroCall::join(const Token& element, size_t right, TokenBuffer& out) {
  const bool isEmpty = out.size() == right;
  if (isGnuComma(element)) {
    if (omitsVariableArguments_ || (isEmpty && env_.dialect.gnu && macro_.parameterCount == 1))
      out.pop_back();
  } else if (const std::optional<Token> pasted =
                 isEmpty || !preprocessor_.budget.work(lengthOf({&out[right - 1], 2}))
                     ? std::nullopt
                     : paste(env_, out[right - 1], out[right])) {
    out[right - 1] = *pasted;
    out.erase(out.begin() + right);
  } else if (!isEmpty) {
    out[right].flags &= ~Token::Spacing;
  }
}

MacroCall::Tail MacroCall::substitute(llvm::ArrayRef<Token> body, TokenBuffer& out) {
  bool followsPaste = false;
  bool hasLeftOperand = false; // That `##` has a token to its left, which ends `out`.
  Tail tail;
  for (const Token* next = body.begin(); next != body.end();) {
    const Token& element = *next++;
    const size_t start = out.size();
    Tail inner;
    if (element.is(MacroParameter) || element.is(VaOpt)) {
      inner = appendElement(element, out);
      if (element.is(VaOpt)) next += element.number;
    } else {
      const auto flags = static_cast<uint8_t>((element.flags & Token::Spacing) | tail.spacing);
      out.push_back({element.kind, flags, element.length, element.location + shift_, {element.characters}});
      if (LLVM_LIKELY(!(element.flags & Token::Unexpanded))) {
        tail = {};
        continue;
      }
    }

    const bool isEmpty = out.size() == start;
    // White space after a `##` is not part of the result.
    if (!followsPaste) tail.spacing |= element.flags & Token::Spacing;
    if (hasLeftOperand)
      join(element, start, out);
    else if (!isEmpty)
      out[start].flags = (out[start].flags & ~Token::Spacing) | std::exchange(tail.spacing, 0);
    const bool isPlacemarker = (isEmpty && !hasLeftOperand) || inner.isPlacemarker;
    tail = {static_cast<uint8_t>(tail.spacing | inner.spacing), isPlacemarker && followsPaste};
    followsPaste = element.flags & Token::PasteAfter;
    hasLeftOperand = followsPaste && !isPlacemarker && !out.empty();
  }
  return tail;
}

} // namespace

void expandMacroCall(Preprocessor& preprocessor, const Token& name, Macro& macro, uint32_t shift,
                     TokenBuffer& out) {
  MacroCall call(preprocessor, macro, shift);
  if (!macro.isFunctionLike || call.readArguments(name)) call.substitute(macro.body(preprocessor.env), out);
}

} // namespace trefoil::c
