#pragma once

// Operations on values that have already been computed.

#include "c/lower/function_lowering.h"

namespace trefoil::c {

llvm::Value* convertScalar(FunctionLowering& state, llvm::Value* value, QualType from, QualType to);
/// Between integers and reals. For a vector, `from` and `to` are the types of its lanes.
llvm::Value* convertNumbers(ir::FunctionBuilder& builder, llvm::Value* value, llvm::Type* type, QualType from,
                            QualType to);
/// An i1.
llvm::Value* isNonZero(FunctionLowering& state, llvm::Value* value);

/// Any binary operator but a comparison, on numbers of this type.
llvm::Value* applyOperator(FunctionLowering& state, TokenKind op, llvm::Value* left, llvm::Value* right,
                           QualType type);
llvm::Value* applyComparison(FunctionLowering& state, TokenKind op, llvm::Value* left, llvm::Value* right,
                             QualType type);
llvm::Value* negate(FunctionLowering& state, llvm::Value* value, QualType type);

/// `op` is `+` or `-`.
llvm::Value* offsetPointer(FunctionLowering& state, TokenKind op, llvm::Value* pointer, llvm::Value* count,
                           QualType element);
llvm::Value* subtractPointers(FunctionLowering& state, llvm::Value* left, llvm::Value* right,
                              QualType element);

/// The size of any complete type, in bytes.
llvm::Value* emitSize(FunctionLowering& state, QualType type);

} // namespace trefoil::c
