#pragma once

#include "c/lower/places.h"

namespace trefoil::c {

ir::Address makeTemporary(FunctionLowering& state, QualType type);
void copyAggregate(FunctionLowering& state, const Place& to, const Place& from);

/// Evaluates a struct, a union or an array's initializer into memory that the expression does not read.
void emitAggregateInto(FunctionLowering& state, const Expr& expr, ir::Address destination);

/// Evaluates an expression of any type: a scalar is returned, and an aggregate goes to `destination`.
llvm::Value* emitValue(FunctionLowering& state, const Expr& expr, ir::Address destination);

/// Returns the place assigned to.
Place emitAggregateAssignment(FunctionLowering& state, const Expr& assignment);

} // namespace trefoil::c
