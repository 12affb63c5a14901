#include "c/parse/token_cursor.h"

#include "c/lex/literals.h"

namespace trefoil::c {

namespace {
using enum TokenKind;
}

void TokenCursor::restart() {
  queued_.clear();
  hasFailed_ = false;
  braceDepth_ = 0;
  previousEnd_ = {};
  current_ = fetch();
}

Token TokenCursor::runPragmas(Token token) {
  for (; token.is(Pragma); token = preprocessor_.next()) pragmas_.run(token);
  return token;
}

Token TokenCursor::takeQueued() { return hasFailed_ ? current_ : queued_.pop_back_val(); }

const Token& TokenCursor::peek() {
  if (hasFailed_) return current_;
  if (queued_.empty()) queued_.push_back(fetch());
  return queued_.back();
}

std::optional<Token> TokenCursor::expectIdentifier(llvm::StringRef what) {
  if (at(Identifier)) return take();
  expected(what);
  return std::nullopt;
}

void TokenCursor::expected(llvm::StringRef what) {
  if (at(Stray))
    reportStray(preprocessor_.env, current_);
  else
    diagnostics_.report(isAtEnd() ? endOfPrevious() : Mark(current_), msg::Expected, what,
                        isAtEnd() ? Token() : current_);
  fail();
}

void TokenCursor::reportMissing(TokenKind kind, std::optional<Token> open) {
  if (at(Stray)) return expected("");
  if (open && addedToken_.isValid() && previousEnd_ == addedToken_ + 1) previousEnd_ = open->range().end;
  // A token that is missing at the end of a line is reported there, and not on the next line.
  const bool isAtLineEnd =
      (current_.flags & Token::StartOfLine) || isAtEnd() || (kind == Semicolon && at(RightBrace));
  auto report =
      isAtLineEnd ? diagnostics_.report(previousEnd_, msg::MissingToken, kind).fix(spelling(kind))
                  : diagnostics_.report(current_, msg::Expected, "'" + spelling(kind).str() + "'", current_);
  if (open) report.note(*open, msg::ToMatch, open->kind);
  if (at(EndOfFile) && !hasFailed_) diagnostics_.giveUp();
  if (kind != Semicolon || !isAtLineEnd) fail();
}

void TokenCursor::fail() {
  if (std::exchange(hasFailed_, true)) return;
  ++failureCount_;
  diagnostics_.setMuted(true);
  queued_.push_back(current_);
  current_ = {.location = current_.location};
}

void TokenCursor::resynchronize(int depth) {
  if (diagnostics_.hasGivenUp()) return fail();
  hasFailed_ = false;
  diagnostics_.setMuted(false);
  current_ = queued_.pop_back_val();
  // A line often holds several semicolons, as a `for` does, so only one that ends its line will do.
  while (!at(EndOfFile) && !(at(RightBrace) && braceDepth_ == depth && depth > 0)) {
    const Token token = take();
    braceDepth_ = std::max(braceDepth_, 0);
    const bool endsLine =
        (token.is(Semicolon) || token.is(RightBrace)) && (current_.flags & Token::StartOfLine);
    if (endsLine && braceDepth_ <= depth && !at(Else)) return;
  }
  if (at(EndOfFile)) diagnostics_.giveUp();
}

llvm::ArrayRef<Token> TokenCursor::takeBraces() {
  llvm::SmallVector<Token, 256> tokens;
  const int depth = braceDepth_;
  do tokens.push_back(take());
  while (braceDepth_ > depth && !at(EndOfFile));
  if (braceDepth_ > depth) close(tokens.front());
  return preprocessor_.env.arena.copy(tokens);
}

void TokenCursor::replay(llvm::ArrayRef<Token> tokens) {
  queued_.push_back(current_);
  queued_.append(tokens.rbegin(), tokens.rend());
  current_ = queued_.pop_back_val();
}

} // namespace trefoil::c
