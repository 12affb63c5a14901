#pragma once

#include "c/parse/messages.h"
#include "c/parse/pragmas.h"
#include "c/preprocess/preprocessor.h"

namespace trefoil::c {

/// The parser's view of the tokens.
///
/// After a syntax error the cursor *fails*: it shows the end of the file and mutes diagnostics, so every
/// parser function finishes by its ordinary path, with no error checks. The nearest loop over statements,
/// members or declarations then calls recover().
class TokenCursor {
public:
  TokenCursor(Preprocessor& preprocessor, Pragmas& pragmas)
      : preprocessor_(preprocessor), diagnostics_(preprocessor.env.diagnostics), pragmas_(pragmas) {}

  /// Forgets any failure, and reads the first of the tokens that the preprocessor has left.
  void restart();
  /// Errors at this token, which the user did not write, are shown at the end of the one before.
  void setAddedToken(Location location) { addedToken_ = location; }

  const Token& current() const { return current_; }
  TokenKind kind() const { return current_.kind; }
  bool at(TokenKind kind) const { return current_.is(kind); }
  /// The token after the current one.
  const Token& peek();
  Location endOfPrevious() const { return previousEnd_.isValid() ? previousEnd_ : current_.location; }
  /// The text from `begin` to the end of the last token taken.
  SourceRange since(Location begin) const { return {begin, previousEnd_}; }

  Token take() {
    const Token token = current_;
    previousEnd_ = token.range().end;
    braceDepth_ += token.is(TokenKind::LeftBrace) - token.is(TokenKind::RightBrace);
    current_ = LLVM_LIKELY(queued_.empty()) ? fetch() : takeQueued();
    return token;
  }
  bool skip(TokenKind kind) {
    if (!at(kind)) return false;
    take();
    return true;
  }
  void expect(TokenKind kind) {
    if (!skip(kind)) reportMissing(kind, {});
  }
  /// Expects `(`, and returns what to give to close().
  Token openParenthesis() {
    const Token open = current_;
    expect(TokenKind::LeftParen);
    return open;
  }
  /// Expects the partner of the bracket `open`.
  void close(const Token& open) {
    const auto partner = static_cast<TokenKind>(static_cast<int>(open.kind) + 1);
    if (!skip(partner)) reportMissing(partner, open);
  }
  /// The same after an item of a list, where a comma would have done too.
  void closeList(const Token& open) {
    const bool couldBeItem =
        at(TokenKind::Identifier) || (kind() >= TokenKind::Number && kind() <= TokenKind::String);
    if (couldBeItem && !(current_.flags & Token::StartOfLine && open.is(TokenKind::LeftParen)))
      reportMissing(TokenKind::Comma, {});
    else
      close(open);
  }
  /// Returns nothing after an error.
  std::optional<Token> expectIdentifier(llvm::StringRef what);

  /// Reports that `what` should have come next, and fails.
  void expected(llvm::StringRef what);
  void fail();
  bool hasFailed() const { return hasFailed_; }
  unsigned failureCount() const { return failureCount_; }
  /// If the cursor has failed, skips to the end of the statement or declaration at this depth of braces.
  void recover(int depth) {
    if (LLVM_UNLIKELY(hasFailed_ || diagnostics_.hasGivenUp())) resynchronize(depth);
  }
  int braceDepth() const { return braceDepth_; }

  /// The bytes of an #embed that follow the current token, each with a comma after it.
  llvm::StringRef embeddedBytes() const { return queued_.empty() ? preprocessor_.embeddedBytes() : ""; }
  void skipEmbeddedBytes(size_t count) { preprocessor_.skipEmbeddedBytes(count); }

  /// Takes everything up to and including the brace that closes the current one.
  llvm::ArrayRef<Token> takeBraces();
  /// Makes `tokens` come before the current one.
  void replay(llvm::ArrayRef<Token> tokens);

private:
  Token fetch() {
    const Token token = preprocessor_.next();
    return LLVM_LIKELY(!token.is(TokenKind::Pragma)) ? token : runPragmas(token);
  }
  bool isAtEnd() const { return at(TokenKind::EndOfFile) || current_.location == addedToken_; }
  Token runPragmas(Token token);
  Token takeQueued();
  void reportMissing(TokenKind kind, std::optional<Token> open);
  void resynchronize(int depth);

  Preprocessor& preprocessor_;
  Diagnostics& diagnostics_;
  Pragmas& pragmas_;
  Token current_;
  Location previousEnd_;
  int braceDepth_ = 0;
  bool hasFailed_ = false;
  unsigned failureCount_ = 0;
  Location addedToken_;
  llvm::SmallVector<Token, 4> queued_; ///< Already read, and to come after the current one, last first.
};

} // namespace trefoil::c
