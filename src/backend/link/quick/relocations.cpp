#include "backend/link/quick/relocations.h"

namespace trefoil::quick {

using namespace llvm::ELF;
using llvm::support::endian::write32le;
using llvm::support::endian::write64le;

enum class Relocator::Action : uint8_t {
  Decline,
  Nothing,
  Tombstone, ///< For debug information about what was dropped.
  Constant32,
  Constant64,
  Address, ///< Which only the loader knows.
  Relative32,
  Relative64,
  Stub,
  Slot,
  Shortcut, ///< The instruction can do without its slot.
  ThreadOffset,
  ThreadOffsetSlot,
  BlockOffset32,
  BlockOffset64,
  VariableSlots, ///< These two are arguments for __tls_get_addr.
  BlockSlots,
};

namespace {

constexpr uint8_t Move = 0x8b, LoadAddress = 0x8d, Indirect = 0xff, IndirectCall = 0x15, IndirectJump = 0x25;
constexpr uint8_t Call = 0xe8, Jump = 0xe9, Nop = 0x90, HarmlessPrefix = 0x67;
/// An executable is always the first module with thread-locals.
constexpr uint64_t OwnModule = 1;

uint32_t typeOf(const Elf::Rela& relocation) { return relocation.getType(/*isMips64EL=*/false); }
bool isAbsolute(const Symbol& symbol) { return symbol.definition && !symbol.chunk; }
bool isPlaced(const Symbol& symbol) { return symbol.bounded || (symbol.chunk && symbol.chunk->output); }

/// Only GNU ld would define these, so a weak reference must not come out as null.
bool isLinkersOwn(llvm::StringRef name) {
  name = name.ltrim('_');
  return name.ends_with("_array_start") || name.ends_with("_array_end") ||
         llvm::is_contained({"DYNAMIC", "GLOBAL_OFFSET_TABLE_", "GNU_EH_FRAME_HDR", "bss_start", "edata",
                             "ehdr_start", "end", "etext", "executable_start"},
                            name);
}

bool canBeImported(const Symbol& symbol) {
  if (symbol.visibility != STV_DEFAULT || isLinkersOwn(symbol.name)) return false;
  return symbol.library ? symbol.library->find(symbol.name)->symbol->getType() != STT_TLS
                        : !symbol.isRequired;
}

bool hasShortcut(const Chunk& chunk, const Elf::Rela& relocation) {
  const uint64_t offset = relocation.r_offset - chunk.start;
  if (typeOf(relocation) == R_X86_64_GOTPCREL || relocation.r_addend != -4 || offset < 2) return false;
  const uint8_t opcode = chunk.bytes()[offset - 2];
  const uint8_t operand = chunk.bytes()[offset - 1];
  return opcode == Move || (typeOf(relocation) == R_X86_64_GOTPCRELX && opcode == Indirect &&
                            (operand == IndirectCall || operand == IndirectJump));
}

/// The instruction still ends where it did.
void takeShortcut(char* field) {
  auto* instruction = reinterpret_cast<uint8_t*>(field - 2);
  if (instruction[0] == Move) {
    instruction[0] = LoadAddress;
    return;
  }
  const bool isCall = instruction[1] == IndirectCall;
  instruction[0] = isCall ? HarmlessPrefix : Nop;
  instruction[1] = isCall ? Call : Jump;
}

uint64_t widthOf(uint32_t type) {
  return type == R_X86_64_64 || type == R_X86_64_PC64 || type == R_X86_64_DTPOFF64 ? 8 : 4;
}

bool writeSigned32(char* field, uint64_t value) {
  write32le(field, value);
  return llvm::isInt<32>(static_cast<int64_t>(value));
}

} // namespace

Relocator::Action Relocator::actionFor(const Chunk& chunk, const Elf::Rela& relocation,
                                       const Symbol& symbol) {
  const uint32_t type = typeOf(relocation);
  if (type == R_X86_64_NONE) return Action::Nothing;
  const uint64_t offset = relocation.r_offset - chunk.start;
  if (offset > chunk.bytes().size() || offset + widthOf(type) > chunk.bytes().size()) return Action::Decline;
  const auto only = [](bool isPossible, Action action) { return isPossible ? action : Action::Decline; };
  const bool isLoaded = chunk.has(SHF_ALLOC);
  const bool isHere = isPlaced(symbol);
  if (!isHere && !isAbsolute(symbol)) {
    if (!isLoaded)
      return only(symbol.chunk && symbol.chunk->header && symbol.chunk->has(SHF_ALLOC), Action::Tombstone);
    if (symbol.chunk) return Action::Decline;
  }
  const uint64_t targetFlags = symbol.bounded ? symbol.bounded->flags
                               : isHere       ? symbol.chunk->output->flags
                                              : 0;
  const bool isThreadLocal = (targetFlags & SHF_TLS) != 0;
  if (isLoaded && isHere && (targetFlags & SHF_ALLOC) == 0) return Action::Decline;
  switch (type) {
  case R_X86_64_DTPOFF32: return only(isThreadLocal, Action::BlockOffset32);
  case R_X86_64_DTPOFF64: return only(isThreadLocal, Action::BlockOffset64);
  case R_X86_64_TPOFF32: return only(isThreadLocal, Action::ThreadOffset);
  case R_X86_64_GOTTPOFF: return only(isThreadLocal, Action::ThreadOffsetSlot);
  case R_X86_64_TLSGD: return only(isThreadLocal, Action::VariableSlots);
  case R_X86_64_TLSLD: return only(isThreadLocal, Action::BlockSlots);
  }
  if (isThreadLocal) return Action::Decline;
  const bool isConstant = !isLoaded || isAbsolute(symbol);
  switch (type) {
  case R_X86_64_32: return only(isConstant, Action::Constant32);
  case R_X86_64_64:
    return isConstant ? Action::Constant64 : only((chunk.output->flags & SHF_WRITE) != 0, Action::Address);
  case R_X86_64_PC32: return only(isHere, Action::Relative32);
  case R_X86_64_PC64: return only(isHere, Action::Relative64);
  case R_X86_64_PLT32: return isHere ? Action::Relative32 : only(!isConstant, Action::Stub);
  case R_X86_64_GOTPCREL:
  case R_X86_64_GOTPCRELX:
  case R_X86_64_REX_GOTPCRELX:
    return isHere && hasShortcut(chunk, relocation) ? Action::Shortcut : only(!isConstant, Action::Slot);
  default: return Action::Decline;
  }
}

void Relocator::import(Symbol& symbol) {
  // Any number will do to mark it, until it gets its real one.
  if (!symbol.isDefinedHere() && std::exchange(symbol.dynamicIndex, 1) == 0) imports.push_back(&symbol);
}

void Relocator::needSlot(Symbol& symbol) {
  if (symbol.slot != Symbol::NoSlot) return;
  import(symbol);
  symbol.slot = slots_.size();
  slots_.push_back({Slot::Holds::Address, &symbol});
  ++loaderRelocationCount_;
}

void Relocator::needThreadSlots(const Symbol* symbol, std::initializer_list<Slot::Holds> slots) {
  if (!threadSlots_.try_emplace({symbol, static_cast<uint8_t>(*slots.begin())}, slots_.size()).second) return;
  for (const Slot::Holds holds : slots) slots_.push_back({holds, symbol});
}

bool Relocator::plan(const Chunk& chunk, const Elf::Rela& relocation) {
  Symbol& symbol = chunk.object->targetOf(relocation);
  switch (actionFor(chunk, relocation, symbol)) {
  case Action::Decline: return false;
  case Action::Address:
    import(symbol);
    ++loaderRelocationCount_;
    break;
  case Action::Stub:
    import(symbol);
    stubs.need(symbol);
    break;
  case Action::Slot: needSlot(symbol); break;
  case Action::ThreadOffsetSlot: needThreadSlots(&symbol, {Slot::Holds::ThreadOffset}); break;
  case Action::VariableSlots:
    needThreadSlots(&symbol, {Slot::Holds::Module, Slot::Holds::BlockOffset});
    break;
  case Action::BlockSlots: needThreadSlots(nullptr, {Slot::Holds::Module, Slot::Holds::Zero}); break;
  default: break;
  }
  return true;
}

bool Relocator::plan() {
  for (const OutputSection* section : layout_.sections)
    for (const Chunk* chunk : section->chunks)
      for (const Elf::Rela& relocation : chunk->relocations)
        if (!plan(*chunk, relocation)) return false;
  loaderRelocations = &layout_.add(
      {".rela.dyn", SHT_RELA, SHF_ALLOC, 8, loaderRelocationCount_ * sizeof(Elf64_Rela), sizeof(Elf64_Rela)});
  stubs.addTo(layout_, bindsAtStart_);
  table_ = &layout_.add({".got", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, 8, slots_.size() * 8});
  table_->isSetOnlyAtStart = true;
  return llvm::all_of(imports, [](const Symbol* symbol) { return canBeImported(*symbol); });
}

uint64_t Relocator::blockOffsetOf(const Symbol& symbol) const {
  return Layout::addressOf(symbol) - layout_.threadBlock.start;
}

/// A thread's pointer is at the end of its block.
uint64_t Relocator::threadOffsetOf(const Symbol& symbol) const {
  return blockOffsetOf(symbol) - llvm::alignTo(layout_.threadBlock.size, layout_.threadBlock.alignment);
}

uint64_t Relocator::threadSlotAddress(const Symbol* symbol, Slot::Holds first) const {
  return addressOfSlot(threadSlots_.at({symbol, static_cast<uint8_t>(first)}));
}

/// Has the loader put an address at `place`, with a relocation of this type if it is a library's. Returns
/// what the file is to hold there, for debuggers.
uint64_t Relocator::addressWord(const Symbol& symbol, int64_t addend, uint64_t place, uint32_t type) {
  if (!symbol.isDefinedHere()) {
    *nextForLoader_++ = {place, uint64_t{symbol.dynamicIndex} << 32 | type, addend};
    return 0;
  }
  const uint64_t address = Layout::addressOf(symbol) + addend;
  *nextForLoader_++ = {place, R_X86_64_RELATIVE, static_cast<int64_t>(address)};
  return address;
}

uint64_t Relocator::valueOf(const Slot& slot, uint64_t place) {
  switch (slot.holds) {
  case Slot::Holds::Address: return addressWord(*slot.symbol, 0, place, R_X86_64_GLOB_DAT);
  case Slot::Holds::ThreadOffset: return threadOffsetOf(*slot.symbol);
  case Slot::Holds::Module: return OwnModule;
  case Slot::Holds::BlockOffset: return blockOffsetOf(*slot.symbol);
  case Slot::Holds::Zero: return 0;
  }
  llvm_unreachable("unknown kind of slot");
}

bool Relocator::apply(const Chunk& chunk, const Elf::Rela& relocation, char* field) {
  const Symbol& symbol = chunk.object->targetOf(relocation);
  const int64_t addend = relocation.r_addend;
  const uint64_t place = Layout::addressOf(chunk) + relocation.r_offset - chunk.start;
  const auto writeRelative = [&](uint64_t target) { return writeSigned32(field, target + addend - place); };
  switch (actionFor(chunk, relocation, symbol)) {
  case Action::Decline:
  case Action::Nothing: break;
  case Action::Tombstone:
    // In these, a pair of zeros would end the list.
    *field = chunk.name == ".debug_ranges" || chunk.name == ".debug_loc" ? 1 : 0;
    break;
  case Action::Constant32:
    write32le(field, Layout::addressOf(symbol) + addend);
    return llvm::isUInt<32>(Layout::addressOf(symbol) + addend);
  case Action::Constant64: write64le(field, Layout::addressOf(symbol) + addend); break;
  case Action::Address: write64le(field, addressWord(symbol, addend, place, R_X86_64_64)); break;
  case Action::Shortcut: takeShortcut(field); [[fallthrough]];
  case Action::Relative32: return writeRelative(Layout::addressOf(symbol));
  case Action::Relative64: write64le(field, Layout::addressOf(symbol) + addend - place); break;
  case Action::Stub: return writeRelative(stubs.addressFor(symbol));
  case Action::Slot: return writeRelative(addressOfSlot(symbol.slot));
  case Action::ThreadOffset: return writeSigned32(field, threadOffsetOf(symbol) + addend);
  case Action::ThreadOffsetSlot: return writeRelative(threadSlotAddress(&symbol, Slot::Holds::ThreadOffset));
  case Action::BlockOffset32: return writeSigned32(field, blockOffsetOf(symbol) + addend);
  case Action::BlockOffset64: write64le(field, blockOffsetOf(symbol) + addend); break;
  case Action::VariableSlots: return writeRelative(threadSlotAddress(&symbol, Slot::Holds::Module));
  case Action::BlockSlots: return writeRelative(threadSlotAddress(nullptr, Slot::Holds::Module));
  }
  return true;
}

bool Relocator::apply(char* image) {
  nextForLoader_ = loaderRelocations->in<Elf64_Rela>(image);
  for (const OutputSection* section : layout_.sections) {
    if (section->type == SHT_NOBITS) continue;
    // The pieces of .init are one function.
    if ((section->flags & SHF_EXECINSTR) != 0) std::memset(section->in<char>(image), Nop, section->size);
    for (const Chunk* chunk : section->chunks) {
      char* const bytes = section->in<char>(image) + chunk->offset;
      llvm::copy(chunk->bytes(), bytes);
      for (const Elf::Rela& relocation : chunk->relocations)
        if (typeOf(relocation) != R_X86_64_NONE &&
            !apply(*chunk, relocation, bytes + (relocation.r_offset - chunk->start)))
          return false;
    }
  }
  for (const auto [index, slot] : llvm::enumerate(slots_))
    table_->in<uint64_t>(image)[index] = valueOf(slot, addressOfSlot(index));
  stubs.write(image, *layout_.find(".dynamic"));
  return true;
}

} // namespace trefoil::quick
