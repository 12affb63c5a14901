#pragma once

// The tree that the parser builds and the checker completes. Names point into the source text.

#include "support/location.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Allocator.h>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace trefoil::kaleidoscope {

/// Every stage recurses over the tree, so a deeper one is refused.
inline constexpr unsigned MaxDepth = 200'000;

struct Expr;

/// A parameter, a loop variable or a `var`.
struct Variable {
  llvm::StringRef name;
  SourceRange range;
  Expr* initial = nullptr; ///< Null for a parameter, and for a `var` that starts as 0.
};

struct Number {
  double value;
};

struct Use {
  llvm::StringRef name;
  const Variable* variable = nullptr; ///< Set by the checker.
};

struct Assign {
  Expr* target; ///< Always a Use.
  Expr* value;
};

struct Negate {
  Expr* operand;
};

/// One of the built-in + - * / < >.
struct Arithmetic {
  char symbol;
  Expr* left;
  Expr* right;
};

/// A user's operator is a call too, of a function with a name such as "binary|".
struct Call {
  llvm::StringRef callee;
  llvm::ArrayRef<Expr*> arguments;
};

struct If {
  Expr* condition;
  Expr* whenTrue;
  Expr* whenFalse;
};

struct For {
  Variable variable;
  Expr* condition;
  Expr* step; ///< Null for 1.
  Expr* body;
};

struct Var {
  llvm::ArrayRef<Variable> variables;
  Expr* body;
};

struct Expr {
  using Form = std::variant<Number, Use, Assign, Negate, Arithmetic, Call, If, For, Var>;

  Form form;
  SourceRange range;  ///< The token that stands for the whole: its name, its operator or its keyword.
  SourceRange extent; ///< All of its text.
};

struct Prototype {
  std::string name; ///< "f", "unary!" or "binary|"
  SourceRange range;
  std::vector<Variable> parameters;
  unsigned precedence = 0; ///< Of a binary operator.
  bool isWhole = false;    ///< After a syntax error, only the name can be trusted.
};

inline bool isOperatorName(llvm::StringRef name) { return name.back() != '_' && llvm::isPunct(name.back()); }

/// A `def`, an `extern` or a top-level expression. It owns its nodes, so a prompt can drop it and keep
/// nothing.
struct Item {
  std::optional<Prototype> prototype; ///< Absent for an expression.
  Expr* body = nullptr;               ///< Null for an `extern`, and after a syntax error.
  SourceRange extent;
  std::vector<llvm::StringRef> callees; ///< Set by the checker.
  /// Most items are tiny, so the slabs start at 512 bytes and double each time.
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 512, 512, 1> memory;

  bool isDefinition() const { return prototype && body; }
};

} // namespace trefoil::kaleidoscope
