#include "c/tree/x86_builtins.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

struct Row {
  X86Operation operation;
  llvm::StringRef features;
  llvm::StringRef signature;
  llvm::StringRef names;
};

constexpr Row Rows[] = {
#define X86(features, operation, signature, names) {X86Operation::operation, features, signature, names},
#include "c/tree/x86_builtins.def"
// The rarer ones come last.
#include "c/tree/avx512_builtins.def"
#undef X86
};

} // namespace

std::optional<X86Builtin> findX86Builtin(llvm::StringRef name, const Target& target) {
  const bool mayBeListed = name.consume_front("__builtin_ia32_")
                               ? !name.starts_with("_")
                               : name.starts_with("_m") || name == "__rdtsc";
  if (!mayBeListed || !target.triple.isX86()) return std::nullopt;
  for (const Row& row : Rows) {
    if (!row.names.contains(name)) continue;
    for (const llvm::StringRef entry : llvm::split(row.names, ' '))
      if (const auto [listed, detail] = entry.split('='); listed == name)
        return X86Builtin{row.operation, row.features, row.signature, detail};
  }
  return std::nullopt;
}

bool isMet(llvm::StringRef features, llvm::function_ref<bool(llvm::StringRef)> hasFeature) {
  return features.empty() || llvm::any_of(llvm::split(features, '|'), [&](llvm::StringRef all) {
           return llvm::all_of(llvm::split(all, ','), hasFeature);
         });
}

} // namespace trefoil::c
