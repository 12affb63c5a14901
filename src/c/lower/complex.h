#pragma once

// Operations on complex numbers, each of which is held as an LLVM struct of its two parts.

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// At least one of the types is complex, and `to` is not _Bool.
llvm::Value* convertComplex(FunctionLowering& state, llvm::Value* value, QualType from, QualType to);
/// `+ - * /` in the complex `type`. One operand may be a real floating value.
llvm::Value* applyToComplex(FunctionLowering& state, TokenKind op, llvm::Value* left, llvm::Value* right,
                            QualType type);
/// `==` or `!=`, likewise. It gives an i1.
llvm::Value* compareComplex(FunctionLowering& state, TokenKind op, llvm::Value* left, llvm::Value* right);
/// `-`, or `~` for the conjugate.
llvm::Value* negateComplex(FunctionLowering& state, TokenKind op, llvm::Value* value);

} // namespace trefoil::c
