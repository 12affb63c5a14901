#pragma once

#include "c/check/assembly/assembly.h"

namespace trefoil::c {

/// What the string in front of an operand allows, in any of its alternatives.
struct Constraint {
  std::string text; ///< As LLVM spells it, without `=` or `+`.
  unsigned alternatives = 1;
  bool allowsRegister = false;
  bool allowsMemory = false;
  bool allowsVectorRegister = false;
  bool isReadWrite = false;
  bool isEarlyClobber = false;
  bool isFlag = false;            ///< `=@cc` and a condition.
  std::optional<unsigned> tiedTo; ///< The output whose place an input shares.
};

/// Nothing if it is malformed, or has a letter that the target lacks.
std::optional<Constraint> parseOutputConstraint(const llvm::Triple& triple, llvm::StringRef text);
std::optional<Constraint> parseInputConstraint(const llvm::Triple& triple, llvm::StringRef text,
                                               llvm::ArrayRef<WrittenOperand> outputs);

} // namespace trefoil::c
