#pragma once

#include "c/lower/builtins/call.h"
#include "c/tree/x86_builtins.h"

namespace trefoil::c {

using X86Operands = llvm::SmallVector<llvm::Value*, 6>;

inline unsigned lanesOf(const llvm::Type* vector) {
  return llvm::cast<llvm::FixedVectorType>(vector)->getNumElements();
}

/// A builtin and its intrinsic may differ in the width of an integer, in how they divide a vector, or in
/// whether a mask is an integer or a vector of truths.
llvm::Value* coerce(ir::FunctionBuilder& builder, llvm::Value* value, llvm::Type* type);

/// `detail` is an intrinsic's name after `llvm.x86.`, and perhaps a colon and one more operand.
llvm::Value* callX86Intrinsic(const BuiltinEmission& out, llvm::StringRef detail, X86Operands operands);

/// An instruction that only moves lanes becomes a generic shuffle, which the optimiser can see through.
/// `control` is its immediate.
llvm::Value* emitX86Shuffle(const BuiltinEmission& out, X86Operation operation, uint64_t control);

/// The operations from MaskAnd on.
llvm::Value* emitAvx512Builtin(const BuiltinEmission& out, const X86Builtin& builtin);

} // namespace trefoil::c
