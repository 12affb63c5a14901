#pragma once

#include "c/lower/places.h"

namespace trefoil::c {

/// What the stack slot of a compound literal is called.
inline constexpr llvm::StringLiteral LiteralSlotName = ".literal";

/// Makes room for an automatic variable when it is first asked for.
Place placeOfLocal(FunctionLowering& state, const Variable& variable);

void declareParameter(FunctionLowering& state, size_t index, ir::Operand value);
/// Carries out a declaration in a block. It must be called in unreachable code too.
void declareLocal(FunctionLowering& state, const Variable& variable);
void initialize(FunctionLowering& state, const Place& place, const Expr& initializer);

llvm::CallInst* callCleanup(FunctionLowering& state, const Variable& variable);

enum class Leaving : uint8_t { ByJump, AtEnd };

/// Runs the cleanups above `depth`, innermost first. They stay on the stack, for other ways out.
void runCleanups(FunctionLowering& state, size_t depth, Leaving leaving = Leaving::ByJump);

} // namespace trefoil::c
