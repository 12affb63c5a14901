#pragma once

#include "c/lower/places.h"

namespace trefoil::c {

/// Reports if LLVM cannot pass a value of this type.
void checkArgumentSize(Diagnostics& diagnostics, QualType type, Mark mark);

/// An aggregate result goes to `destination`.
llvm::Value* emitCall(FunctionLowering& state, const CallExpr& call, ir::Address destination);

/// Returns from the function by jumping to another of its type.
void emitTailCall(FunctionLowering& state, const CallExpr& call);

/// Where the next variable argument can be read.
Place emitVaArg(FunctionLowering& state, const Expr& expr);

} // namespace trefoil::c
