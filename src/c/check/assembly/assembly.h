#pragma once

#include "c/check/declarations.h"
#include "c/tree/assembly.h"

namespace trefoil::c {

struct WrittenText {
  llvm::StringRef text;
  Mark mark;
};

struct WrittenOperand {
  const Name* name = nullptr;
  WrittenText constraint;
  Expr* value = nullptr;
};

/// An `asm` statement as the parser found it.
struct WrittenAssembly {
  Location location;
  AssemblyText text;
  bool isVolatile = false;
  bool isBasic = false; ///< It has no colon, so nothing in its text is special.
  llvm::SmallVector<WrittenOperand, 4> outputs;
  llvm::SmallVector<WrittenOperand, 4> inputs;
  llvm::SmallVector<WrittenText, 4> clobbers;
  llvm::SmallVector<Label*, 2> labels;
};

/// Null after an error.
Stmt* checkAssembly(Checker& checker, const WrittenAssembly& written);

/// For `register type name asm("register")`, in a block or at file scope.
void checkRegisterVariable(Checker& checker, const Declaration& declaration);

} // namespace trefoil::c
