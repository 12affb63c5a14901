#pragma once

// For calls of a variadic function whose further arguments have types that are known only at run time.
//
// In System V and in AAPCS64, integers and doubles each take the next register of their own kind, and when
// those run out the next word on the stack. So one call serves all cases: it fills every register that is
// left, and then passes words.

#include "ir/abi/abi.h"

namespace trefoil::ir {

struct FreeRegisters {
  unsigned integers;
  unsigned reals;
};

/// What the named parameters leave. They must be scalars of at most a word.
inline FreeRegisters registersAfter(llvm::ArrayRef<AbiType> named, Convention convention) {
  FreeRegisters left{convention.kind == Convention::Kind::Aapcs64 ? 8U : 6U, 8};
  for (const AbiType& type : named) {
    unsigned& count = type.scalar->isFloatingPointTy() ? left.reals : left.integers;
    count -= count != 0;
  }
  return left;
}

} // namespace trefoil::ir
