#include "c/preprocess/preprocessor.h"

#include "c/lex/messages.h"
#include "c/preprocess/builtin_macros.h"
#include "c/preprocess/directives.h"
#include "c/preprocess/macro_call.h"
#include "c/preprocess/predefined.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

constexpr unsigned MaxArgumentDepth = 2000;
/// Any token will do, since the command line has no other.
constexpr const char* EndOfMacroFiles = ";\n";

} // namespace

Preprocessor::Preprocessor(Environment& environment)
    : env(environment), headers(env), files(env), budget(env.diagnostics) {
  declareDirectives(env.names);
}

void Preprocessor::enter(const SourceText& text, bool isSystem) {
  files.enter({headers.adopt(text), text.path, 0, isSystem}, {});
}

void Preprocessor::restart() {
  headers.forgetPaths();
  embedding = {};
  finishDirective();
  do files.current().conditionals.clear();
  while (files.leave());
}

void Preprocessor::start(const SourceText& text) {
  enter(text);
  if (env.source.isPreprocessed) return;
  declareBuiltinMacros(env);
  // What is entered last is read first.
  const auto enterOptions = [&](const std::string& directives) {
    if (!directives.empty()) enter(env.sources.copy("<command line>", directives));
  };
  const bool hasMacroFiles = !env.source.macroFiles.empty();
  if (hasMacroFiles) {
    enterOptions(commandLineDirectives({.forcedIncludes = env.source.forcedIncludes}));
    enterOptions(
        commandLineDirectives({.macros = env.source.macros, .forcedIncludes = env.source.macroFiles}) +
        EndOfMacroFiles);
  } else {
    enterOptions(commandLineDirectives(env.source));
  }
  const size_t depthOfOptions = files.depth();
  enter(env.sources.copy("<built-in>", predefinedMacros(env)), /*isSystem=*/true);
  // -imacros keeps a file's macros and drops its text.
  while (hasMacroFiles && !next().isEnd() && files.depth() > depthOfOptions) {
  }
}

/// The slow path of next(): `token` is a directive, the end of something, or the name of a macro.
Token Preprocessor::resolve(Token token) {
  // An expansion is spaced like the name that it replaces.
  uint8_t spacing = 0;
  for (;; token = nextFromFrameOrFile()) {
    if (token.isName() && token.name->macro && !(token.flags & Token::NoExpand)) {
      Macro& macro = *token.name->macro;
      if (macro.isExpanding) {
        token.flags |= Token::NoExpand;
      } else if (expand(token, macro)) {
        spacing |= token.flags & Token::Spacing;
        continue;
      }
    } else if (token.is(TokenKind::Directive)) {
      if (const std::optional<Token> pragma = runDirective(*this, token)) return *pragma;
      if (env.diagnostics.hasGivenUp()) return {};
      continue;
    } else if (token.is(TokenKind::EndOfFile) && !frame_.next && files.leave()) {
      continue;
    } else if (token.is(TokenKind::EndOfDirective) && env.diagnostics.hasGivenUp()) {
      // The lexer stays at the end of a directive that was given up on.
      return {};
    }
    token.flags |= spacing;
    return token;
  }
}

Token Preprocessor::nextUnexpanded() {
  for (;;) {
    Token token = nextFromFrameOrFile();
    if (token.isName() && token.name->macro && token.name->macro->isExpanding) token.flags |= Token::NoExpand;
    if (LLVM_LIKELY(!token.is(TokenKind::Directive))) return token;
    if (const std::optional<Token> pragma = runDirective(*this, token)) return *pragma;
    if (env.diagnostics.hasGivenUp()) return {};
  }
}

bool Preprocessor::isReadingFile() {
  while (frame_.next && frame_.next == frame_.end) popFrame();
  return !frame_.next;
}

bool Preprocessor::isBeforeLeftParen() {
  if (!isReadingFile()) return frame_.next->is(TokenKind::LeftParen);
  return *files.lexer.remainingText() == '(' || files.lexer.peek().is(TokenKind::LeftParen);
}

void Preprocessor::finishDirective() {
  while (frame_.next) popFrame();
  files.lexer.endDirective();
}

void Preprocessor::unreadEnd(const Token& end) {
  if (end.isEnd() && frame_.next) --frame_.next;
}

/// Returns false if the name is to stand for itself.
bool Preprocessor::expand(const Token& name, Macro& macro) {
  if (LLVM_UNLIKELY(env.diagnostics.hasGivenUp())) return false;
  if (!frame_.next) budget.beginUse(name);
  // A pragma in an argument takes effect where the argument is put.
  if (macro.isFunctionLike &&
      (!isBeforeLeftParen() || (macro.builtin == BuiltinMacro::Pragma && argumentDepth_ != 0)))
    return false;

  if (macro.builtin != BuiltinMacro::None) {
    std::unique_ptr<TokenBuffer> buffer = borrowBuffer();
    if (const std::optional<Token> token = expandBuiltinMacro(*this, name, macro.builtin))
      buffer->push_back(*token);
    const llvm::ArrayRef<Token> tokens = *buffer;
    pushFrame(tokens, 0, nullptr, std::move(buffer));
    return true;
  }

  const llvm::ArrayRef<Token> body = macro.body(env);
  if (!budget.expand(body.size())) return false;
  const uint32_t shift =
      body.empty() ? 0 : env.sources.addExpansion(macro.bodyRange(), name.location, name.length);
  if (!macro.isFunctionLike && !macro.pastes) {
    if (!body.empty()) pushFrame(body, shift, &macro, nullptr);
  } else {
    std::unique_ptr<TokenBuffer> buffer = borrowBuffer();
    const Location before = files.lexer.location();
    expandMacroCall(*this, name, macro, shift, *buffer);
    if (files.lexer.location() != before) macroArguments.add({before, files.lexer.location()});
    const llvm::ArrayRef<Token> tokens = *buffer;
    pushFrame(tokens, 0, &macro, std::move(buffer));
  }
  return true;
}

void Preprocessor::expandArgument(const Token* argument, TokenBuffer& out) {
  if (++argumentDepth_ > MaxArgumentDepth) {
    env.diagnostics.report(*argument, msg::OverLimit, "macro calls inside one another", MaxArgumentDepth);
    env.diagnostics.giveUp();
  }
  // The result is counted where it is put.
  const llvm::SaveAndRestore uncounted(budget.size);
  // The frame has no end of its own: reading stops at the EndOfFile token.
  outerFrames_.push_back(std::exchange(frame_, {argument, nullptr, 0, nullptr, nullptr}));
  for (Token token = next(); !token.is(TokenKind::EndOfFile); token = next()) out.push_back(token);
  popFrame();
  --argumentDepth_;
}

void Preprocessor::insert(llvm::ArrayRef<Token> tokens) {
  if (tokens.empty()) return;
  std::unique_ptr<TokenBuffer> buffer = borrowBuffer();
  llvm::append_range(*buffer, tokens);
  tokens = *buffer;
  budget.beginUse(tokens.front());
  pushFrame(tokens, 0, nullptr, std::move(buffer));
}

void Preprocessor::pushFrame(llvm::ArrayRef<Token> tokens, uint32_t shift, Macro* macro,
                             std::unique_ptr<TokenBuffer> buffer) {
  if (macro) macro->isExpanding = true;
  outerFrames_.push_back(
      std::exchange(frame_, {tokens.begin(), tokens.end(), shift, macro, std::move(buffer)}));
}

void Preprocessor::popFrame() {
  if (frame_.macro) frame_.macro->isExpanding = false;
  if (frame_.buffer) returnBuffer(std::move(frame_.buffer));
  frame_ = std::move(outerFrames_.back());
  outerFrames_.pop_back();
}

std::unique_ptr<TokenBuffer> Preprocessor::borrowBuffer() {
  if (spareBuffers_.empty()) return std::make_unique<TokenBuffer>();
  std::unique_ptr<TokenBuffer> buffer = std::move(spareBuffers_.back());
  spareBuffers_.pop_back();
  buffer->clear();
  return buffer;
}

} // namespace trefoil::c
