#pragma once

// C is parsed by recursive descent and checked in the same pass: each parse function calls into check/ and
// returns a checked node. There is a header for each part of the grammar.

#include "c/check/checker.h"
#include "c/parse/token_cursor.h"
#include "c/warnings/warnings.h"

namespace trefoil::c {

struct DeferredBody;

/// The checker's state, and the place in the tokens.
struct Parser : Checker {
  explicit Parser(Preprocessor& preprocessor) : Parser(preprocessor, preprocessor.env.arena) {}
  Parser(Preprocessor& preprocessor, Arena& forTrees)
      : Checker(preprocessor.env, forTrees), pragmas(*this), tokens(preprocessor, pragmas),
        warnings(preprocessor) {}

  Pragmas pragmas;
  TokenCursor tokens;
  Warnings warnings;
  unsigned nesting = 0;
  unsigned chainedOperators = 0; ///< Each statement, declarator and list item has its own count.
  std::vector<const DeferredBody*> deferredBodies;

  /// Reports that a limit is passed, and stops parsing for good.
  void refuse(llvm::StringRef what, size_t limit) {
    report(tokens.current(), msg::OverLimit, what, limit);
    env.diagnostics.giveUp();
    tokens.fail();
  }
};

/// Counts one level of recursion. This limit and that on operators keep every walk of the tree within
/// Translator::RequiredStackSize.
class Nested {
public:
  static constexpr unsigned MaxNesting = 50'000;

  explicit Nested(Parser& parser) : parser_(parser) {
    if (LLVM_UNLIKELY(++parser.nesting > MaxNesting)) parser.refuse("levels of nesting", MaxNesting);
  }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() { --parser_.nesting; }

private:
  Parser& parser_;
};

/// Builds the chain of a block's statements.
class StatementList {
public:
  void add(Stmt* statement) {
    if (!statement) return;
    (last_ ? last_->next : first_) = statement;
    beforeLast_ = std::exchange(last_, statement);
  }
  Stmt* first() const { return first_; }
  Stmt* last() const { return last_; }
  /// Nothing may be added afterwards.
  void dropLast() { (beforeLast_ ? beforeLast_->next : first_) = nullptr; }

private:
  Stmt* first_ = nullptr;
  Stmt* last_ = nullptr;
  Stmt* beforeLast_ = nullptr;
};

template <typename Node> Node* makeStatement(Checker& checker, StmtKind kind, Location location) {
  return checker.arena.make<Node>(Stmt{kind, false, location});
}

inline Stmt* makeValueStatement(Checker& checker, StmtKind kind, Location location, Expr* value) {
  return checker.arena.make<ValueStmt>(Stmt{kind, false, location}, value);
}

} // namespace trefoil::c
