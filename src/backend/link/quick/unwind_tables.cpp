#include "backend/link/quick/unwind_tables.h"

#include <llvm/BinaryFormat/Dwarf.h>

namespace trefoil::quick {
namespace {

using namespace llvm::ELF;
using llvm::support::endian::read32le;

/// A record begins with the length of the rest, the way back to its common record, its function, and the size
/// of that.
constexpr uint64_t WayBackOffset = 4;
constexpr uint64_t FunctionOffset = 8;
constexpr uint64_t CodeSizeOffset = 12;

struct IndexHeader {
  uint8_t version = 1;
  uint8_t recordsEncoding = llvm::dwarf::DW_EH_PE_pcrel | llvm::dwarf::DW_EH_PE_sdata4;
  uint8_t countEncoding = llvm::dwarf::DW_EH_PE_udata4;
  uint8_t entryEncoding = llvm::dwarf::DW_EH_PE_datarel | llvm::dwarf::DW_EH_PE_sdata4;
  int32_t records;
  uint32_t count;
};

struct IndexEntry {
  int32_t function;
  int32_t record;
};

/// A record without relocations is what `ld -r` leaves of a function that it has dropped.
bool attach(Chunk& record, Chunk* commonRecord) {
  record.commonRecord = commonRecord;
  if (!commonRecord || record.relocations.empty()) return commonRecord != nullptr;
  const Elf::Rela& first = record.relocations.front();
  if (first.getType(/*isMips64EL=*/false) == R_X86_64_NONE) return true;
  const Symbol& function = record.object->targetOf(first);
  if (first.r_offset != record.start + FunctionOffset || !function.chunk || function.definition->isExternal())
    return false;
  if (first.getType(/*isMips64EL=*/false) != R_X86_64_PC32 || record.size < CodeSizeOffset + 4) return false;
  // An empty function has the address of the next, whose record it could hide.
  if (read32le(record.bytes().data() + CodeSizeOffset) != 0) record.belongTo(*function.chunk);
  return true;
}

bool split(Object& object, const Chunk& table) {
  const llvm::StringRef bytes = table.bytes();
  llvm::ArrayRef<Elf::Rela> relocations = table.relocations;
  if (!table.has(SHF_ALLOC) || table.owner) return false;
  llvm::SmallDenseMap<uint64_t, Chunk*> commonRecords;
  for (uint64_t start = 0, size = 0; start + FunctionOffset <= bytes.size(); start += size) {
    size = WayBackOffset + read32le(bytes.data() + start);
    if (size == WayBackOffset) continue;
    if (size < FunctionOffset || start + size > bytes.size()) return false;
    Chunk& record =
        object.unwindRecords.emplace_back(Chunk{&object, table.header, table.name, {}, start, size});
    record.relocations =
        relocations.take_while([&](const Elf::Rela& one) { return one.r_offset < start + size; });
    relocations = relocations.drop_front(record.relocations.size());
    const uint32_t wayBack = read32le(bytes.data() + start + WayBackOffset);
    if (wayBack == 0)
      commonRecords[start] = &record;
    else if (wayBack > start + WayBackOffset ||
             !attach(record, commonRecords.lookup(start + WayBackOffset - wayBack)))
      return false;
  }
  return relocations.empty();
}

} // namespace

bool splitUnwindTables(Object& object) {
  return llvm::all_of(object.sections, [&](const Chunk& section) {
    return !section.header || !section.isUnwindRecord() || split(object, section);
  });
}

UnwindTables::UnwindTables(Layout& layout) : records_(layout.find(".eh_frame")) {
  if (!records_) return;
  records_->alignment = 8;
  records_->size += WayBackOffset; // A length of zero ends it.
  const size_t count = llvm::count_if(records_->chunks, [](const Chunk* record) { return record->owner; });
  index_ = &layout.add({".eh_frame_hdr", SHT_PROGBITS, SHF_ALLOC, alignof(IndexHeader),
                        sizeof(IndexHeader) + count * sizeof(IndexEntry)});
}

void UnwindTables::write(char* image) const {
  if (!records_) return;
  auto* header = index_->in<IndexHeader>(image);
  auto* const first = reinterpret_cast<IndexEntry*>(header + 1);
  IndexEntry* last = first;
  const auto relative = [&](uint64_t address) { return static_cast<int32_t>(address - index_->address); };
  for (const Chunk* record : records_->chunks) {
    if (!record->owner) continue;
    const uint64_t wayBack = record->offset + WayBackOffset;
    llvm::support::endian::write32le(records_->in<char>(image) + wayBack,
                                     wayBack - record->commonRecord->offset);
    const Elf::Rela& function = record->relocations.front();
    *last++ = {relative(Layout::addressOf(record->object->targetOf(function)) + function.r_addend),
               relative(Layout::addressOf(*record))};
  }
  std::ranges::sort(first, last, {}, &IndexEntry::function);
  *header = {.records = relative(records_->address - offsetof(IndexHeader, records)),
             .count = static_cast<uint32_t>(last - first)};
}

} // namespace trefoil::quick
