#include "backend/link/quick/layout.h"

namespace trefoil::quick {
namespace {

using namespace llvm::ELF;
using Place = OutputSection::Place;

bool isArrayOfFunctions(uint32_t type) { return type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY; }

/// `.init_array.101` comes before `.init_array`.
uint64_t priorityOf(const Chunk& chunk) {
  uint64_t priority = UINT64_MAX;
  chunk.name.substr(chunk.output->name.size() + 1).getAsInteger(10, priority);
  return priority;
}

template <typename Item, typename Key> void sortStably(std::vector<Item>& items, Key key) {
  std::vector<std::tuple<decltype(key(items[0])), size_t, Item>> keyed;
  for (const auto [index, item] : llvm::enumerate(items)) keyed.emplace_back(key(item), index, item);
  llvm::sort(keyed);
  for (auto [item, entry] : llvm::zip(items, keyed)) item = std::get<2>(entry);
}

void giveOffsets(OutputSection& section) {
  for (Chunk* chunk : section.chunks) {
    // Padding would read as the end of an unwind table.
    const uint64_t alignment =
        chunk->isUnwindRecord() ? 1 : std::max<uint64_t>(chunk->header->sh_addralign, 1);
    section.alignment = std::max(section.alignment, alignment);
    chunk->offset = llvm::alignTo(section.size, alignment);
    section.size = chunk->offset + chunk->size;
  }
}

/// Entries about code are in the order of that code.
bool followOwners(OutputSection& section) {
  const auto ownersSection = [](const Chunk* chunk) { return chunk->owner ? chunk->owner->output : nullptr; };
  section.linked = ownersSection(section.chunks.front());
  if (!section.linked || (section.linked->flags & SHF_LINK_ORDER) != 0 ||
      !llvm::all_equal(llvm::map_range(section.chunks, ownersSection)))
    return false;
  sortStably(section.chunks, [](const Chunk* chunk) { return chunk->owner->offset; });
  giveOffsets(section);
  return true;
}

bool startsPage(Place place, Place previous) {
  const auto region = [](Place one) {
    return (one >= Place::Code) + (one >= Place::ThreadData) + (one >= Place::Data);
  };
  return region(place) != region(previous);
}

} // namespace

llvm::StringRef outputNameOf(llvm::StringRef section) {
  for (const llvm::StringRef name : {".text", ".rodata", ".data.rel.ro", ".data", ".bss", ".tdata", ".tbss",
                                     ".init_array", ".fini_array", ".gcc_except_table"})
    if (section.starts_with(name) && (section.size() == name.size() || section[name.size()] == '.'))
      return name;
  return section;
}

Place OutputSection::place() const {
  const bool isZeros = type == SHT_NOBITS;
  if ((flags & SHF_ALLOC) == 0) return Place::NotLoaded;
  if ((flags & SHF_TLS) != 0) return isZeros ? Place::ThreadZeros : Place::ThreadData;
  if ((flags & SHF_EXECINSTR) != 0) return Place::Code;
  if (isZeros) return Place::Zeros;
  if ((flags & SHF_WRITE) == 0)
    return name == ".interp" ? Place::Loader : type == SHT_NOTE ? Place::Notes : Place::Constants;
  const bool isRelocated =
      isSetOnlyAtStart || isArrayOfFunctions(type) || type == SHT_DYNAMIC || name == ".data.rel.ro";
  return isRelocated ? Place::Relocated : Place::Data;
}

OutputSection& Layout::add(OutputSection section) {
  OutputSection& added = storage_.emplace_back(std::move(section));
  byName_[added.name] = sections.emplace_back(&added);
  return added;
}

bool Layout::assign(Chunk& chunk) {
  const llvm::StringRef name = outputNameOf(chunk.name);
  uint32_t type = chunk.header->sh_type;
  const uint64_t flags =
      chunk.header->sh_flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS | SHF_LINK_ORDER);
  if (chunk.isUnwindRecord()) type = SHT_PROGBITS;
  if (isArrayOfFunctions(type) != (name == ".init_array" || name == ".fini_array")) return false;
  OutputSection* section = find(name);
  if (!section) section = &add({name, type, flags});
  // The objects from one compiler all name it.
  if (name == ".comment" &&
      llvm::any_of(section->chunks, [&](auto* other) { return other->bytes() == chunk.bytes(); }))
    return true;
  if (section->type != type || ((section->flags ^ flags) & ~uint64_t{SHF_WRITE}) != 0) return false;
  section->flags |= flags;
  section->chunks.push_back(&chunk);
  chunk.output = section;
  const bool isCode = (flags & SHF_EXECINSTR) != 0;
  return !isCode || (section->flags == (SHF_ALLOC | SHF_EXECINSTR) && type == SHT_PROGBITS);
}

bool Layout::gather(Program& program) {
  bool fits = true;
  program.forEachChunk([&](Chunk& chunk) {
    const bool isForDebugger =
        program.isStripped && !chunk.has(SHF_ALLOC) && chunk.name.starts_with(".debug");
    if (fits && chunk.isKept && !isForDebugger) fits = assign(chunk);
  });
  if (!fits) return false;
  for (OutputSection* section : sections) {
    if (isArrayOfFunctions(section->type))
      sortStably(section->chunks, [](const Chunk* chunk) { return priorityOf(*chunk); });
    if ((section->flags & SHF_LINK_ORDER) == 0) giveOffsets(*section);
    if ((section->flags & SHF_TLS) != 0)
      threadBlock.alignment = std::max(threadBlock.alignment, section->alignment);
  }
  for (OutputSection* section : sections)
    if ((section->flags & SHF_LINK_ORDER) != 0 && !followOwners(*section)) return false;

  for (Symbol* symbol : program.globals) {
    llvm::StringRef name = symbol->name;
    if (!symbol->definition && (name.consume_front("__start_") || name.consume_front("__stop_")) &&
        !name.contains('.'))
      symbol->bounded = find(name);
    if (symbol->bounded && program.exportsAll) return false;
  }
  return true;
}

uint64_t Layout::place(uint64_t headersSize) {
  sortStably(sections, [](const OutputSection* section) { return section->place(); });
  uint64_t address = headersSize;
  uint64_t fileSize = headersSize;
  Place previous = Place::Loader;
  for (const auto [index, section] : llvm::enumerate(sections)) {
    const Place place = section->place();
    section->index = index + 1;
    if (startsPage(place, std::exchange(previous, place))) address = llvm::alignTo(address, PageSize);
    if (place == Place::NotLoaded) {
      section->fileOffset = llvm::alignTo(fileSize, section->alignment);
    } else if (place == Place::ThreadZeros) {
      // These take room only in each thread's block.
      section->fileOffset = section->address =
          llvm::alignTo(std::max(address, threadBlock.start + threadBlock.size), section->alignment);
    } else {
      section->fileOffset = section->address = llvm::alignTo(address, section->alignment);
      address = section->end();
    }
    if (place == Place::ThreadData || place == Place::ThreadZeros) {
      if (threadBlock.start == 0) threadBlock.start = section->address;
      threadBlock.size = section->end() - threadBlock.start;
    }
    if (section->type != SHT_NOBITS) fileSize = section->fileOffset + section->size;
  }
  return fileSize;
}

uint64_t Layout::addressOf(const Symbol& symbol) {
  if (symbol.bounded)
    return symbol.name.starts_with("__start_") ? symbol.bounded->address : symbol.bounded->end();
  return (symbol.chunk ? addressOf(*symbol.chunk) : 0) + symbol.definition->st_value;
}

Elf::Sym Layout::entryFor(const Symbol& symbol) const {
  Elf::Sym entry = *symbol.definition;
  entry.st_value = addressOf(symbol) - (entry.getType() == STT_TLS ? threadBlock.start : 0);
  entry.st_other = symbol.visibility;
  if (symbol.chunk) entry.st_shndx = symbol.chunk->output->index;
  if (symbol.isHidden()) entry.setBinding(STB_LOCAL);
  if (entry.getBinding() == STB_GNU_UNIQUE) entry.setBinding(STB_GLOBAL);
  return entry;
}

} // namespace trefoil::quick
