#include "c/tree/builtins.h"

#include "c/tree/x86_builtins.h"
#include "target/target.h"

namespace trefoil::c {
namespace {

enum class Family : uint8_t { One, X86Only, Integers, AllIntegers, Widths, Sizes, Reals, AllReals };

struct Suffix {
  llvm::StringRef text;
  TypeKind type;
};

llvm::ArrayRef<Suffix> suffixesOf(Family family) {
  using enum TypeKind;
  static constexpr Suffix Integers[] = {
      {"", Int}, {"l", Long}, {"ll", LongLong}, {"s", Short}, {"b", SignedChar}};
  static constexpr Suffix Widths[] = {{"8", SignedChar}, {"16", Short}, {"32", Int}, {"64", Long}};
  // The operand decides the size, whatever the name says.
  static constexpr Suffix Sizes[] = {{"", Int},   {"_1", Int}, {"_2", Int},
                                     {"_4", Int}, {"_8", Int}, {"_16", Int}};
  static constexpr Suffix Reals[] = {
      {"", Double}, {"f", Float}, {"l", LongDouble}, {"f128", Float128}, {"f16", Float16}};
  switch (family) {
  case Family::Integers: return llvm::ArrayRef(Integers).take_front(3);
  case Family::AllIntegers: return Integers;
  case Family::Widths: return Widths;
  case Family::Sizes: return Sizes;
  case Family::Reals: return llvm::ArrayRef(Reals).drop_back();
  case Family::AllReals: return Reals;
  default: return Integers[0];
  }
}

struct Row {
  Builtin id;
  Family family;
  llvm::StringRef name;
  llvm::StringRef signature;
};

constexpr Row Rows[] = {
#define BUILTIN(id, name, family, signature) {Builtin::id, Family::family, name, signature},
#define VARIANT BUILTIN
#include "c/tree/builtins.def"
#define LIBRARY(name, family, signature) {Builtin::None, Family::family, name, signature},
#include "c/tree/library_builtins.def"
};

bool isAtomicName(llvm::StringRef name) {
  return name.starts_with("__atomic_") || name.starts_with("__sync_") || name.starts_with("__c11_atomic_");
}

std::optional<BuiltinInfo> findInRows(llvm::StringRef name, const Target& target) {
  const bool hasPrefix = name.consume_front(BuiltinPrefix);
  if (hasPrefix == isAtomicName(name) || name.empty()) return std::nullopt;
  for (const Row& row : Rows) {
    if (row.name[0] != name[0] && row.name[0] != '*') continue;
    const auto [front, back] = row.name.split('*');
    llvm::StringRef rest = name;
    if (!rest.consume_front(front) || !rest.consume_back(back) ||
        (row.family == Family::X86Only && !target.triple.isX86()))
      continue;
    for (const Suffix& suffix : suffixesOf(row.family))
      if (rest == suffix.text) return BuiltinInfo{row.id, row.signature, suffix.type};
  }
  return std::nullopt;
}

} // namespace

bool isReservedForBuiltins(llvm::StringRef name) {
  return name.starts_with(BuiltinPrefix) || isAtomicName(name);
}

std::optional<BuiltinInfo> findBuiltin(llvm::StringRef name, const Target& target) {
  if (const std::optional<X86Builtin> x86 = findX86Builtin(name, target))
    return BuiltinInfo{Builtin::X86, x86->signature, TypeKind::Int};
  return findInRows(name, target);
}

bool hasBuiltin(llvm::StringRef name, const Target& target) {
  if (const std::optional<X86Builtin> x86 = findX86Builtin(name, target))
    return isMet(x86->features, [&](llvm::StringRef feature) {
      return llvm::is_contained(target.features, "+" + feature.str());
    });
  return findInRows(name, target).has_value();
}

} // namespace trefoil::c
