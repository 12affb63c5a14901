#pragma once

#include "kaleidoscope/lex/lexer.h"
#include "kaleidoscope/tree/functions.h"

namespace trefoil::kaleidoscope {

/// Reads one item at a time, because each may define an operator that changes how the next is read.
///
/// After a syntax error the parser sees no more tokens until the item is given up, so every rule runs to its
/// end with harmless values and none has to test for failure.
class Parser {
public:
  Parser(Lexer lexer, const Functions& functions, Diagnostics& diagnostics)
      : lexer_(lexer), token_(lexer_.next()), functions_(functions), diagnostics_(diagnostics) {}

  /// Empty at the end of the text.
  std::optional<Item> next();

  /// How far it has read.
  Location location() const { return previousEnd_.isValid() ? previousEnd_ : token_.location; }

  /// Whether the text has ended in the middle of an item.
  bool ranOutOfText() const { return ranOutOfText_; }

private:
  // The rules of the grammar.
  void prototype();
  void operatorName(Prototype& prototype);
  void parameters(Prototype& prototype);
  Expr* expression(unsigned minPrecedence = 1);
  Expr* unary();
  Expr* primary();
  Expr* nameOrCall();
  Expr* ifExpression();
  Expr* forExpression();
  Expr* varExpression();

  // Operators.
  std::optional<Function> userOperator(llvm::StringRef fixity, const Token& symbol) const;
  unsigned precedenceAhead() const;
  Expr* binary(const Token& symbol, Expr* left, Expr* right);
  Expr* callOperator(llvm::StringRef fixity, const Token& symbol, llvm::ArrayRef<Expr*> operands);
  Expr* make(const Token& token, const Expr::Form& form);

  // Tokens and errors.
  bool at(TokenKind kind) const { return !failed_ && token_.kind == kind; }
  bool at(llvm::StringRef text) const { return !failed_ && token_.text == text; }
  Token advance();
  bool accept(llvm::StringRef text);
  void expect(llvm::StringRef text);
  Token expect(TokenKind kind, llvm::StringRef description);
  void unexpected(llvm::StringRef wanted, llvm::StringRef fix = "");
  template <typename... Args>
  void fail(Mark mark, const TypedDiagnostic<Args...>& form, std::type_identity_t<Args>... args) {
    if (!std::exchange(failed_, true)) diagnostics_.report(mark, form, args...);
  }
  bool atItemBoundary() const;
  void giveUpItem();

  Lexer lexer_;
  Token token_;
  Location previousEnd_;
  const Functions& functions_;
  Diagnostics& diagnostics_;
  Item item_;
  unsigned depth_ = 0;
  bool failed_ = false;
  bool ranOutOfText_ = false;
};

} // namespace trefoil::kaleidoscope
