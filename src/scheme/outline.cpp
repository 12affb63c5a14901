// The expander keeps only where a form begins, so the text is read once more to learn where it ends.

#include "scheme/outline.h"

#include "scheme/compile.h"
#include "scheme/read/source_reader.h"
#include "support/observer.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/Twine.h>

namespace trefoil::scheme {
namespace {

/// For the start of each datum, the list that it stands in.
using Surroundings = llvm::DenseMap<uint32_t, SourceRange>;

Surroundings surroundingsIn(std::vector<const Syntax*> pending) {
  Surroundings surroundings;
  llvm::SmallPtrSet<const Syntax*, 32> seen; // Datum labels can make cycles.
  while (!pending.empty()) {
    const Syntax* list = pending.back();
    pending.pop_back();
    for (const auto* pair = llvm::dyn_cast<PairSyntax>(list); pair && seen.insert(pair).second;
         pair = llvm::dyn_cast<PairSyntax>(pair->cdr)) {
      if (pair->car->range.begin.raw > list->range.begin.raw)
        surroundings.try_emplace(pair->car->range.begin.raw, list->range);
      pending.push_back(pair->car);
    }
  }
  return surroundings;
}

/// The innermost list that holds both a name and its value, or else the outermost that holds the name.
SourceRange definitionOf(const Binding& binding, const Surroundings& surroundings) {
  SourceRange range = binding.variable->range;
  const uint32_t value = binding.value->location.raw;
  for (auto outer = surroundings.find(range.begin.raw); outer != surroundings.end();
       outer = surroundings.find(range.begin.raw)) {
    range = outer->second;
    if (range.begin.raw <= value && value < range.end.raw) break;
  }
  return range;
}

} // namespace

void reportOutline(const Program& program, const SourceText& text, const Compilation& compilation) {
  if (program.forms.empty()) return;
  const auto file = llvm::find_if(compilation.sources.files(), [&](const SourceFile& entered) {
    return entered.bytes.data() == text.bytes.data();
  });
  Arena arena;
  Names names(arena);
  const Surroundings surroundings = surroundingsIn(
      readAll(text.bytes, file->start, {arena, names, compilation.sources, compilation.diagnostics}));
  for (const Binding& binding : program.forms) {
    if (!binding.variable || !llvm::isa_and_present<Lambda>(binding.value)) continue;
    const llvm::StringRef name = binding.variable->name->text();
    compilation.observer->defined(name, (SymbolPrefix + name).str(), definitionOf(binding, surroundings));
  }
}

} // namespace trefoil::scheme
