#pragma once

// Checked expressions. Every conversion is a Cast, `a[i]` is `*(a + i)`, and `p->m` is `(*p).m`. An lvalue
// that stands where a value is needed is read; one of atomic type, by a Cast. An element of a vector or a
// part of a complex number is reached through the address of the whole, even if that is no lvalue.

#include "c/tree/decl.h"

namespace trefoil::c {

enum class ExprKind : uint8_t {
  Error,
  Integer,
  Floating,
  String,
  Reference,
  CompoundLiteral,
  LabelAddress,
  Cast,
  Unary,
  Dereference,
  AddressOf,
  Member,
  VaArg,
  VariableSize,
  Binary,
  PointerOffset,
  PointerDifference,
  Logical,
  Comma,
  Assign,
  Update,
  Conditional,
  Call,
  Statements,
  InitializerList,
};

struct Expr {
  ExprKind kind = ExprKind::Error;
  TokenKind op = TokenKind::EndOfFile;
  bool isLvalue = false;
  Location location; ///< Of the operator.
  SourceRange range;
  QualType type;

  bool isError() const { return type->isError(); }
  Mark mark() const { return {location, range}; }
};
static_assert(sizeof(Expr) == 24);

/// Also a character, an enumerator, or what sizeof gave.
struct IntegerExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::Integer;
  uint64_t value; ///< Extended as the type's sign says. The type has at most 64 bits.
};

/// An IntegerExpr whose `op` is Sizeof: the size of an expression.
struct SizeofExpr : IntegerExpr {
  const Expr* operand;
};

struct FloatingExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::Floating;
  uint64_t bits[2];
};

struct StringExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::String;
  /// Without the terminator. As an initializer it is cut or zero-filled to fit the type, and may also stand
  /// for a long list of integers.
  llvm::StringRef bytes;
};

/// Reference and CompoundLiteral.
struct SymbolExpr : Expr {
  Symbol* symbol;
};

struct LabelAddressExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::LabelAddress;
  Label* label;
};

/// Cast, Unary (`-`, `~`, `!`), Dereference, AddressOf and VaArg. An array or a function decays by a Cast.
struct UnaryExpr : Expr {
  Expr* operand;
};

struct MemberExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::Member;
  Expr* record;
  const Field* field;
};

struct VariableSizeExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::VariableSize;
  QualType measured;
};

/// Binary, PointerOffset (the pointer is on the left), PointerDifference, Logical, Comma and Assign.
struct BinaryExpr : Expr {
  Expr* left;
  Expr* right;
};

/// `left op= right`, `++` or `--`.
struct UpdateExpr : BinaryExpr {
  static constexpr ExprKind Kind = ExprKind::Update;
  QualType computationType;
  bool givesOldValue;
};

struct ConditionalExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::Conditional;
  Expr* condition;
  Expr* whenTrue; ///< Null in `a ?: b`.
  Expr* whenFalse;
};

struct CallExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::Call;
  Expr* callee; ///< A pointer, or a Reference to a function.
  llvm::ArrayRef<Expr*> arguments;

  Function* directCallee() const {
    return callee->type->isFunction() ? static_cast<Function*>(static_cast<SymbolExpr*>(callee)->symbol)
                                      : nullptr;
  }
  Builtin builtin() const { return directCallee() ? directCallee()->builtin : Builtin::None; }
  QualType functionType() const { return callee->type->isFunction() ? callee->type : callee->type->element; }
};

/// `({ ... })`
struct StatementsExpr : Expr {
  static constexpr ExprKind Kind = ExprKind::Statements;
  Block* block;
  Expr* result; ///< Evaluated last, inside the block; may be null.
};

/// The value of an array, a struct, a union, a vector or a complex number, with designators and elided braces
/// resolved.
struct InitializerList : Expr {
  static constexpr ExprKind Kind = ExprKind::InitializerList;
  struct Entry {
    uint64_t index; ///< Of an element or a field.
    Expr* value;
  };

  llvm::MutableArrayRef<Entry> entries; ///< By increasing index.
  size_t capacity = 0;
  Expr* base = nullptr; ///< What the parts without an entry come from; they are zero if this is null.
  bool hasDesignator = false;
  bool isFromDesignator = false; ///< Not from braces, so it leaves the rest of an outer list's base alone.
  bool isShared = false;         ///< By a range designator, so it is copied before any change.
};

inline Expr* operandOf(const Expr& expr) { return static_cast<const UnaryExpr&>(expr).operand; }
inline Expr* leftOf(const Expr& expr) { return static_cast<const BinaryExpr&>(expr).left; }
inline Expr* rightOf(const Expr& expr) { return static_cast<const BinaryExpr&>(expr).right; }
inline Symbol* symbolOf(const Expr& expr) { return static_cast<const SymbolExpr&>(expr).symbol; }

/// The literal that a pointer is made from, if it is just that.
inline const StringExpr* decayedString(const Expr& expr) {
  return expr.kind == ExprKind::Cast && expr.type->isPointer() ? as<StringExpr>(operandOf(expr)) : nullptr;
}

/// The vector or complex number that an expression is an element of, if it is one.
inline const Expr* wholeOfLane(const Expr& expr) {
  if (expr.kind != ExprKind::Dereference || operandOf(expr)->kind != ExprKind::PointerOffset) return nullptr;
  const Expr& base = *leftOf(*operandOf(expr));
  if (base.kind != ExprKind::Cast || operandOf(base)->kind != ExprKind::AddressOf ||
      operandOf(expr)->op != TokenKind::Plus)
    return nullptr;
  const Expr* whole = operandOf(*operandOf(base));
  return whole->type->hasLanes() && whole->type->element == expr.type.unqualified() ? whole : nullptr;
}

} // namespace trefoil::c
