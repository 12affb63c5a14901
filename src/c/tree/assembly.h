#pragma once

// Inline assembly, checked and already spelled as LLVM wants it.

#include "c/tree/stmt.h"

namespace trefoil::c {

struct AssemblyText {
  llvm::StringRef text;
  llvm::ArrayRef<Location> lines; ///< Of the literal in which each line begins.
};

struct AssemblyOperand {
  Expr* value = nullptr;
  /// Without `=`, `+` and `*`. For an input that shares an output's register, the number of that.
  llvm::StringRef constraint;
  /// The type that the value has in its register. Null if it is only in memory.
  QualType registerType;
  bool isInMemory = false; ///< The assembly gets its address.
  bool isConstant = false; ///< It has to be one, at the latest after inlining.
  /// An output that is an input too, with this constraint.
  bool isReadWrite = false;
  llvm::StringRef inputConstraint;
};

struct AssemblyStmt : Stmt {
  static constexpr StmtKind Kind = StmtKind::Assembly;
  AssemblyText text;
  llvm::ArrayRef<AssemblyOperand> outputs;
  llvm::ArrayRef<AssemblyOperand> inputs;
  llvm::ArrayRef<llvm::StringRef> clobbers;
  llvm::ArrayRef<Label*> labels; ///< Where `asm goto` may go.
  bool isVolatile = false;
};

/// The register that a variable was declared to live in, if any.
inline llvm::StringRef registerOf(const Symbol& symbol) {
  const auto* variable = as<Variable>(&symbol);
  return variable && variable->isRegister ? symbol.attributes.operands().symbolName : "";
}

} // namespace trefoil::c
