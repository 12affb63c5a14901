#pragma once

#include "c/lower/module_lowering.h"
#include "c/tree/constant.h"

namespace trefoil::c {

/// The bytes of a constant initializer. Its LLVM type is whatever suits the value, and has the right size.
llvm::Constant* lowerConstant(ModuleLowering& lowering, const Expr& initializer);

/// A scalar, with the type that it has in registers.
llvm::Constant* lowerConstant(ModuleLowering& lowering, const Constant& value, QualType type);

} // namespace trefoil::c
