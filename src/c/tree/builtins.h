#pragma once

#include "c/tree/type.h"

#include <optional>

namespace trefoil {
struct Target;
}

namespace trefoil::c {

enum class Builtin : uint8_t {
  None, ///< An ordinary function, perhaps under a builtin's name.
#define BUILTIN(id, name, family, signature) id,
#define VARIANT(id, name, family, signature)
#include "c/tree/builtins.def"
  X86, ///< Any of x86_builtins.def.
};

inline constexpr llvm::StringRef BuiltinPrefix = "__builtin_";

/// One row of a table of builtins.
struct BuiltinInfo {
  Builtin id;
  llvm::StringRef signature;
  TypeKind familyType; ///< What the name's suffix stands for.
};

/// Whether only a builtin may have this name.
bool isReservedForBuiltins(llvm::StringRef name);

std::optional<BuiltinInfo> findBuiltin(llvm::StringRef name, const Target& target);

/// The answer of __has_builtin, which leaves out what needs a processor feature that is off.
bool hasBuiltin(llvm::StringRef name, const Target& target);

/// Whether a call does nothing but give a value.
inline bool isPure(Builtin builtin) {
  using enum Builtin;
  return (builtin >= Expect && builtin <= AlignDown) || (builtin >= LeadingZeros && builtin <= RotateRight) ||
         (builtin >= Infinity && builtin <= ReduceMinimum);
}

inline bool evaluatesOperands(Builtin builtin) {
  return !(builtin >= Builtin::ConstantP && builtin <= Builtin::DynamicObjectSize) &&
         builtin != Builtin::Assume && builtin != Builtin::AnyValue;
}

} // namespace trefoil::c
