#pragma once

// The primitives that reach the functions and variables of other languages.

#include "scheme/lower/foreign_types.h"
#include "scheme/lower/held.h"

namespace trefoil::scheme {

struct ForeignParts {
  ForeignParts(const ForeignUses& uses, ModuleParts& parts, const Compilation& compilation);

  const ForeignUses& uses;
  ForeignTypes types;
};

inline bool isForeign(Primitive primitive) {
  return Primitive::ForeignCall <= primitive && primitive <= Primitive::ForeignType;
}

Held lowerForeign(Emitter& out, Primitive primitive, llvm::ArrayRef<Input> inputs);

} // namespace trefoil::scheme
