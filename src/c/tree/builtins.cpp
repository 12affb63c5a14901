#include "c/tree/builtins.h"

namespace trefoil::c {
namespace {

enum class Family : uint8_t { One, Integers, Reals };

struct Row {
  Builtin id;
  llvm::StringRef name;
  Family family;
  llvm::StringRef signature;
};

constexpr Row Rows[] = {
#define BUILTIN(id, name, family, signature) {Builtin::id, name, Family::family, signature},
#define VARIANT BUILTIN
#define LIBRARY(name, family, signature) BUILTIN(None, name, family, signature)
#include "c/tree/builtins.def"
};

std::optional<TypeKind> familyType(Family family, llvm::StringRef suffix) {
  if (suffix.empty()) return family == Family::Reals ? TypeKind::Double : TypeKind::Int;
  if (family == Family::Reals && suffix == "f") return TypeKind::Float;
  if (family == Family::Reals && suffix == "l") return TypeKind::LongDouble;
  if (family == Family::Integers && suffix == "l") return TypeKind::Long;
  if (family == Family::Integers && suffix == "ll") return TypeKind::LongLong;
  return std::nullopt;
}

} // namespace

std::optional<BuiltinInfo> findBuiltin(llvm::StringRef name) {
  if (!name.consume_front(BuiltinPrefix)) return std::nullopt;
  for (const Row& row : Rows) {
    const auto [front, back] = row.name.split('*');
    if (llvm::StringRef suffix = name; suffix.consume_front(front) && suffix.consume_back(back))
      if (const std::optional<TypeKind> type = familyType(row.family, suffix))
        return BuiltinInfo{row.id, row.signature, *type};
  }
  return std::nullopt;
}

} // namespace trefoil::c
