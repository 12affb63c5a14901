#pragma once

#include "c/preprocess/embed.h"
#include "c/preprocess/expansion_budget.h"
#include "c/preprocess/file_stack.h"
#include "c/preprocess/macro.h"
#include "c/preprocess/macro_arguments.h"

#include <llvm/ADT/DenseMap.h>

#include <ctime>
#include <memory>

namespace trefoil::c {

using TokenBuffer = llvm::SmallVector<Token, 32>;

/// Hands out the tokens of a translation unit, with directives carried out and macros expanded.
///
/// An expansion in progress is a frame of tokens still to be read, and its macro is marked for as long as
/// the frame lives. A name that is read while its macro is marked gets the flag NoExpand for good. That
/// gives the standard's rules without a set of hidden macros on each token.
class Preprocessor {
public:
  explicit Preprocessor(Environment& environment);

  /// Starts on the main file, after the predefined macros and those of the command line.
  void start(const SourceText& text);
  /// Reads `text` before going on with the current file.
  void enter(const SourceText& text, bool isSystem = false);
  /// Drops whatever is left unread, except in the main file.
  void restart();

  Token next() {
    const Token token = nextFromFrameOrFile();
    const bool isPlain = token.isName() ? !token.name->macro : token.kind > TokenKind::Directive;
    return LLVM_LIKELY(isPlain) ? token : resolve(token);
  }

  /// The next token, even if it names a macro. It does not leave the current file.
  Token nextUnexpanded();
  /// True unless an expansion has tokens left.
  bool isReadingFile();
  /// Skips the rest of the directive, and any expansions on its line.
  void finishDirective();

  /// Appends the full expansion of an argument, which must be followed in memory by an EndOfFile token.
  void expandArgument(const Token* argument, TokenBuffer& out);
  /// Leaves an end token that was just read to be read again.
  void unreadEnd(const Token& end);

  /// Makes a copy of `tokens` come next.
  void insert(llvm::ArrayRef<Token> tokens);

  /// The bytes of an #embed that come next, each followed by a comma. The last byte is never among them,
  /// since an operator may follow it.
  llvm::StringRef embeddedBytes() const {
    if (LLVM_LIKELY(embedding.bytes.empty())) return {};
    return frame_.next != frame_.end && frame_.next->is(TokenKind::Directive) ? embedding.bytes.drop_back()
                                                                              : "";
  }
  /// Passes over that many of them, with their commas.
  void skipEmbeddedBytes(size_t count) { embedding.bytes = embedding.bytes.drop_front(count); }

  /// Buffers are reused, so expansion seldom allocates.
  std::unique_ptr<TokenBuffer> borrowBuffer();
  void returnBuffer(std::unique_ptr<TokenBuffer> buffer) {
    // Each level of nested calls would otherwise keep room for all that has passed through it.
    constexpr size_t MaxKeptCapacity = 4096;
    if (buffer->capacity() <= MaxKeptCapacity) spareBuffers_.push_back(std::move(buffer));
  }

  Environment& env;
  HeaderSearch headers;
  FileStack files;
  ExpansionBudget budget;
  Embedding embedding;
  MacroArguments macroArguments;
  /// Told of each #define and #undef, once it has had its effect.
  std::function<void(const Token& name)> macroObserver;
  llvm::DenseMap<Name*, llvm::SmallVector<Macro*, 1>> pushedMacros; ///< By #pragma push_macro.
  unsigned counter = 0;                                             ///< __COUNTER__
  unsigned enablingPragmas = 0;               ///< How many pragmas have turned a warning on.
  std::time_t startTime = std::time(nullptr); ///< __DATE__ and __TIME__

private:
  struct Frame {
    const Token* next = nullptr;
    const Token* end = nullptr;
    uint32_t shift = 0; ///< Moves a location from the definition to this expansion.
    Macro* macro = nullptr;
    std::unique_ptr<TokenBuffer> buffer;
  };

  Token nextFromFrameOrFile() {
    while (frame_.next == frame_.end) {
      if (LLVM_LIKELY(!frame_.next)) return files.lexer.next();
      popFrame();
    }
    Token token = *frame_.next++;
    token.location.raw += frame_.shift;
    return token;
  }

  Token resolve(Token token);
  bool isBeforeLeftParen();
  bool expand(const Token& name, Macro& macro);
  void pushFrame(llvm::ArrayRef<Token> tokens, uint32_t shift, Macro* macro,
                 std::unique_ptr<TokenBuffer> buffer);
  void popFrame();

  Frame frame_; ///< The innermost; all null while tokens come from the file.
  std::vector<Frame> outerFrames_;
  std::vector<std::unique_ptr<TokenBuffer>> spareBuffers_;
  unsigned argumentDepth_ = 0;
};

} // namespace trefoil::c
