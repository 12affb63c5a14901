#pragma once

#include "ir/abi/abi.h"

namespace trefoil::ir::x86_64 {

/// Fills in the signature's `result` and `arguments`.
void classify(const AbiType& result, llvm::ArrayRef<AbiType> arguments, size_t namedCount,
              unsigned vectorRegisterSize, Signature& signature);

Address emitVaArg(FunctionBuilder& builder, llvm::Value* list, const AbiType& type);

} // namespace trefoil::ir::x86_64
