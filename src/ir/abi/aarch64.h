#pragma once

#include "ir/abi/abi.h"

namespace trefoil::ir::aarch64 {

/// Fills in the signature's `result` and `arguments`.
void classify(llvm::LLVMContext& context, const AbiType& result, llvm::ArrayRef<AbiType> arguments,
              Signature& signature);

Address emitVaArg(FunctionBuilder& builder, llvm::Value* list, const AbiType& type);

} // namespace trefoil::ir::aarch64
