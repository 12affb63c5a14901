#pragma once

#include "c/tree/type.h"

#include <optional>

namespace trefoil::c {

enum class Builtin : uint8_t {
  None, ///< An ordinary function, perhaps under a builtin's name.
#define BUILTIN(id, name, family, signature) id,
#define VARIANT(id, name, family, signature)
#define LIBRARY(name, family, signature)
#include "c/tree/builtins.def"
};

inline constexpr llvm::StringRef BuiltinPrefix = "__builtin_";

/// One row of builtins.def.
struct BuiltinInfo {
  Builtin id;
  llvm::StringRef signature;
  TypeKind familyType;
};

/// `name` includes the prefix.
std::optional<BuiltinInfo> findBuiltin(llvm::StringRef name);

} // namespace trefoil::c
