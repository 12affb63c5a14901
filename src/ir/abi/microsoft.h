#pragma once

#include "ir/abi/abi.h"

namespace trefoil::ir::microsoft {

/// Fills in the signature's `convention`, `result` and `arguments`.
void classify(llvm::LLVMContext& context, const AbiType& result, llvm::ArrayRef<AbiType> arguments,
              Signature& signature);

} // namespace trefoil::ir::microsoft
