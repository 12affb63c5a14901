#include "backend/link/quick/collection.h"

#include "backend/link/quick/layout.h"

namespace trefoil::quick {
namespace {

using namespace llvm::ELF;

/// Only plain code and data can be told to be unused. The rest is found by its place.
bool isNeededWithoutReference(const Chunk& chunk) {
  return chunk.has(SHF_GNU_RETAIN) || !llvm::is_contained({".text", ".rodata", ".data.rel.ro", ".data",
                                                           ".bss", ".tdata", ".tbss", ".gcc_except_table"},
                                                          outputNameOf(chunk.name));
}

} // namespace

void chooseWhatToKeep(Program& program) {
  std::vector<Chunk*> pending;
  const auto keep = [&](Chunk* chunk) {
    if (chunk && chunk->header && !chunk->isDuplicate && !std::exchange(chunk->isKept, true))
      pending.push_back(chunk);
  };
  program.forEachChunk([&](Chunk& chunk) {
    if (!chunk.owner && !chunk.isUnwindRecord() && (!program.dropsUnused || isNeededWithoutReference(chunk)))
      keep(&chunk);
  });
  for (const Symbol* symbol : program.globals)
    if (symbol->isExported || symbol->name == EntryName) keep(symbol->chunk);

  while (!pending.empty()) {
    const Chunk& chunk = *pending.back();
    pending.pop_back();
    for (Chunk* owned = chunk.firstOwned; owned; owned = owned->nextOwned) keep(owned);
    keep(chunk.commonRecord);
    if (program.dropsUnused && chunk.has(SHF_ALLOC))
      for (const Elf::Rela& relocation : chunk.relocations) keep(chunk.object->targetOf(relocation).chunk);
  }
}

} // namespace trefoil::quick
