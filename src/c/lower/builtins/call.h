#pragma once

#include "c/lower/function_lowering.h"

namespace trefoil::c {

/// A call to a builtin while it is being lowered.
struct BuiltinEmission {
  FunctionLowering& state;
  ir::FunctionBuilder& builder;
  const CallExpr& call;
  Builtin id;
  ir::Address destination; ///< For an aggregate result.
  /// The values of the arguments. Empty for atomics, `bit_cast` and what does not evaluate its operands.
  llvm::SmallVector<llvm::Value*, 4> operands;

  llvm::Type* resultType() const { return state.typeOf(call); }
  QualType typeAt(size_t index) const { return call.arguments[index]->type; }
  /// Of an argument that the signature makes a constant.
  uint64_t constantAt(size_t index, uint64_t ifAbsent = 0) const {
    return index < call.arguments.size() ? as<IntegerExpr>(call.arguments[index])->value : ifAbsent;
  }
  /// Calls an intrinsic that gives the builtin's own type, and returns null if that is void.
  llvm::Value* intrinsic(llvm::Intrinsic::ID which, llvm::ArrayRef<llvm::Value*> arguments) const {
    llvm::Value* result = builder.CreateIntrinsic(resultType(), which, arguments);
    return call.type->isVoid() ? nullptr : result;
  }
};

// One for each group of builtins.def. The result is null for void and for an aggregate.
llvm::Value* emitGeneralBuiltin(const BuiltinEmission& out);
llvm::Value* emitIntegerBuiltin(const BuiltinEmission& out);
llvm::Value* emitFloatBuiltin(const BuiltinEmission& out);
llvm::Value* emitVectorBuiltin(const BuiltinEmission& out);
llvm::Value* emitAtomicBuiltin(const BuiltinEmission& out);
llvm::Value* emitProcessorQuery(const BuiltinEmission& out);
llvm::Value* emitX86Builtin(const BuiltinEmission& out);

/// `which` is `ctlz` or `cttz`. A second operand is the result for zero, which is otherwise undefined.
llvm::Value* emitZeroCount(const BuiltinEmission& out, llvm::Intrinsic::ID which);
/// Calls the form of a floating-point intrinsic that keeps to the floating-point environment if that matters.
llvm::Value* emitFloatIntrinsic(const BuiltinEmission& out, llvm::Intrinsic::ID which);
void markNontemporal(llvm::Instruction& access);

} // namespace trefoil::c
