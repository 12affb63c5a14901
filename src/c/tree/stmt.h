#pragma once

#include "c/tree/expr.h"

#include <llvm/ADT/APInt.h>

namespace trefoil::c {

enum class StmtKind : uint8_t {
  Block,
  Expression,
  Declaration,
  If,
  While,
  DoWhile,
  Switch,
  Label,
  Goto,
  ComputedGoto,
  Break,
  Continue,
  Return,
  Assembly,
  Fallthrough, ///< Only tells the warnings that the next case is meant to be entered.
};

/// A missing or empty statement is null.
struct Stmt {
  StmtKind kind;
  /// A jump from outside may enter, so it has to be lowered even where it seems unreachable.
  bool containsLabel = false;
  Location location;
  Stmt* next = nullptr; ///< In its block.
};

/// A `for` is a Block of its first clause and a loop.
struct Block : Stmt {
  static constexpr StmtKind Kind = StmtKind::Block;
  Stmt* first = nullptr;
  Location end;
};

/// Expression, ComputedGoto and Return.
struct ValueStmt : Stmt {
  Expr* value = nullptr;
  bool isTailCall = false; ///< A Return with `musttail`, whose value is a call.
};

struct DeclarationStmt : Stmt {
  static constexpr StmtKind Kind = StmtKind::Declaration;
  Variable* variable = nullptr;
};

struct IfStmt : Stmt {
  static constexpr StmtKind Kind = StmtKind::If;
  Expr* condition = nullptr;
  Stmt* then = nullptr;
  Stmt* otherwise = nullptr;
};

/// While and DoWhile.
struct LoopStmt : Stmt {
  Expr* condition = nullptr; ///< Null means always.
  Expr* step = nullptr;
  Stmt* body = nullptr;
};

struct SwitchStmt : Stmt {
  static constexpr StmtKind Kind = StmtKind::Switch;
  /// The bounds are keys: values with the sign bit flipped, so that they order as unsigned numbers.
  struct Case {
    unsigned __int128 low;
    unsigned __int128 high;
    Label* label;
  };

  Expr* value = nullptr;
  Stmt* body = nullptr;
  llvm::ArrayRef<Case> cases; ///< In increasing order.
  Label* defaultLabel = nullptr;

  unsigned __int128 caseKey(const llvm::APInt& number) const {
    const unsigned __int128 high = number.getBitWidth() > 64 ? number.getRawData()[1] : 0;
    return (high << 64 | number.getRawData()[0]) ^ signBit();
  }
  llvm::APInt caseValue(unsigned __int128 key) const {
    key ^= signBit();
    return {value->type->width(), {static_cast<uint64_t>(key), static_cast<uint64_t>(key >> 64)}};
  }
  unsigned __int128 signBit() const {
    return static_cast<unsigned __int128>(value->type->isSigned) << (value->type->width() - 1);
  }
};

/// Label and Goto. A label stands on its own, before the statement that it marks.
struct LabelStmt : Stmt {
  Label* label = nullptr;
  bool mayBeUnused = false;
};

} // namespace trefoil::c
