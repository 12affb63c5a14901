#pragma once

#include "c/environment.h"
#include "c/tree/decl.h"
#include "ir/abi/abi.h"

namespace trefoil::c {

/// What a function's attributes are in LLVM. `ofDefinitions` holds what the options ask of every function
/// with a body, and is empty for a mere declaration.
llvm::AttributeList lowerAttributes(Environment& env, const Function& function,
                                    const ir::Signature& signature, llvm::AttributeSet ofDefinitions);

} // namespace trefoil::c
