#pragma once

// What the builtins that classify floating-point numbers mean, for folding and for lowering.

#include "c/tree/expr.h"

#include <llvm/ADT/FloatingPointMode.h>

namespace trefoil::c {

/// In the order of the operands of __builtin_fpclassify.
inline constexpr llvm::FPClassTest ClassifiedClasses[] = {llvm::fcNan, llvm::fcInf, llvm::fcNormal,
                                                          llvm::fcSubnormal, llvm::fcZero};

/// The classes for which a call such as `isnan` is true. None for any other builtin.
inline llvm::FPClassTest classesTestedBy(const CallExpr& call) {
  switch (call.builtin()) {
  case Builtin::IsNan: return llvm::fcNan;
  case Builtin::IsInfinite: return llvm::fcInf;
  case Builtin::IsFinite: return llvm::fcFinite;
  case Builtin::IsNormal: return llvm::fcNormal;
  case Builtin::IsSubnormal: return llvm::fcSubnormal;
  case Builtin::IsZero: return llvm::fcZero;
  case Builtin::IsSignaling: return llvm::fcSNan;
  case Builtin::IsInClass:
    return static_cast<llvm::FPClassTest>(as<IntegerExpr>(call.arguments[1])->value & llvm::fcAllFlags);
  default: return llvm::fcNone;
  }
}

} // namespace trefoil::c
