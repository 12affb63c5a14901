#include "backend/link/quick/image.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace trefoil::quick {
namespace {

using namespace llvm::ELF;
using Place = OutputSection::Place;

struct BuildIdNote {
  Elf64_Nhdr header{sizeof owner, sizeof digest, NT_GNU_BUILD_ID};
  char owner[4] = "GNU";
  std::array<char, sizeof(llvm::XXH128_hash_t)> digest;
};

bool isListed(const Symbol& symbol) {
  return symbol.definition && !symbol.name.empty() && symbol.definition->getType() != STT_SECTION &&
         !symbol.name.starts_with(".L") && (!symbol.chunk || symbol.chunk->output);
}

/// Fills a section with names, after the empty one.
class NameWriter {
public:
  NameWriter(const OutputSection& section, char* image) : text_(section.in<char>(image)) {}

  uint32_t add(llvm::StringRef name) {
    llvm::copy(name, text_ + size_);
    return std::exchange(size_, size_ + name.size() + 1);
  }

private:
  char* text_;
  uint32_t size_ = 1;
};

template <typename Named> uint64_t sizeOfNames(const std::vector<Named*>& items) {
  uint64_t size = 1;
  for (const Named* item : items) size += item->name.size() + 1;
  return size;
}

/// Empty if there are no sections.
template <typename Sections>
Elf64_Phdr segmentOver(uint32_t type, uint32_t flags, uint64_t alignment, Sections&& sections) {
  Elf64_Phdr segment{.p_type = PT_NULL, .p_flags = flags, .p_align = alignment};
  for (const OutputSection* section : sections) {
    if (std::exchange(segment.p_type, type) == PT_NULL)
      segment.p_offset = segment.p_vaddr = segment.p_paddr = section->address;
    segment.p_memsz = section->end() - segment.p_vaddr;
    if (section->type != SHT_NOBITS) segment.p_filesz = segment.p_memsz;
  }
  return segment;
}

} // namespace

void Image::listSymbols() {
  for (const Object& object : program_.objects)
    for (const Symbol& symbol : object.locals)
      if (isListed(symbol)) symbols_.push_back(&symbol);
  uint32_t firstGlobal = 0;
  for (const bool wantsHidden : {true, false}) {
    firstGlobal = symbols_.size() + 1;
    for (const Symbol* symbol : program_.globals)
      if (symbol->isHidden() == wantsHidden && isListed(*symbol)) symbols_.push_back(symbol);
  }
  const OutputSection& names = layout_.add({".strtab", SHT_STRTAB, 0, 1, sizeOfNames(symbols_)});
  layout_.add({".symtab", SHT_SYMTAB, 0, 8, (symbols_.size() + 1) * sizeof(Elf::Sym), sizeof(Elf::Sym),
               &names, firstGlobal});
}

void Image::writeSymbols() {
  NameWriter names(*layout_.find(".strtab"), bytes());
  auto* entry = layout_.find(".symtab")->in<Elf::Sym>(bytes());
  for (const Symbol* symbol : symbols_) {
    *++entry = layout_.entryFor(*symbol);
    entry->st_name = names.add(symbol->name);
  }
}

std::vector<Elf64_Phdr> Image::segments() const {
  std::vector<Elf64_Phdr> all{
      {PT_PHDR, PF_R, sizeof(Elf64_Ehdr), sizeof(Elf64_Ehdr), sizeof(Elf64_Ehdr), 0, 0, 8}};
  const auto addPlaces = [&](uint32_t type, uint32_t flags, uint64_t alignment, Place first,
                             Place last) -> Elf64_Phdr& {
    const auto isWithin = [&](const OutputSection* one) {
      return one->place() >= first && one->place() <= last;
    };
    return all.emplace_back(
        segmentOver(type, flags, alignment, llvm::make_filter_range(layout_.sections, isWithin)));
  };
  const auto addSection = [&](uint32_t type, uint32_t flags, const OutputSection* section) {
    if (section) all.push_back(segmentOver(type, flags, section->alignment, std::array{section}));
  };
  addSection(PT_INTERP, PF_R, layout_.find(".interp"));
  Elf64_Phdr& withHeaders = addPlaces(PT_LOAD, PF_R, PageSize, Place::Loader, Place::Constants);
  withHeaders.p_filesz = withHeaders.p_memsz += withHeaders.p_vaddr;
  withHeaders.p_offset = withHeaders.p_vaddr = withHeaders.p_paddr = 0;
  addPlaces(PT_LOAD, PF_R | PF_X, PageSize, Place::Code, Place::Code);
  addPlaces(PT_LOAD, PF_R | PF_W, PageSize, Place::ThreadData, Place::Zeros);
  addSection(PT_DYNAMIC, PF_R | PF_W, layout_.find(".dynamic"));
  for (const OutputSection* section : layout_.sections)
    if (section->place() == Place::Notes) addSection(PT_NOTE, PF_R, section);
  addPlaces(PT_TLS, PF_R, layout_.threadBlock.alignment, Place::ThreadData, Place::ThreadZeros);
  addSection(PT_GNU_EH_FRAME, PF_R, layout_.find(".eh_frame_hdr"));
  all.push_back({.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W, .p_align = 16});
  // The loader protects only whole pages.
  Elf64_Phdr& relocated = addPlaces(PT_GNU_RELRO, PF_R, 1, Place::ThreadData, Place::Relocated);
  relocated.p_memsz = llvm::alignTo(relocated.p_memsz, PageSize);
  std::erase_if(all, [](const Elf64_Phdr& segment) { return segment.p_type == PT_NULL; });
  all.front().p_filesz = all.front().p_memsz = all.size() * sizeof(Elf64_Phdr);
  return all;
}

bool Image::arrange() {
  layout_.add({".note.gnu.build-id", SHT_NOTE, SHF_ALLOC, alignof(BuildIdNote), sizeof(BuildIdNote)});
  if (!program_.isStripped) listSymbols();
  OutputSection& names = layout_.add({".shstrtab", SHT_STRTAB});
  names.size = sizeOfNames(layout_.sections);

  const uint64_t end = layout_.place(sizeof(Elf64_Ehdr) + segments().size() * sizeof(Elf64_Phdr));
  const auto isInReach = [](const OutputSection* section) { return section->end() <= LargestImage; };
  if (layout_.sections.size() + 1 >= SHN_LORESERVE || !llvm::all_of(layout_.sections, isInReach) ||
      !program_.find(EntryName)->chunk->output)
    return false;
  sectionHeadersOffset_ = llvm::alignTo(end, alignof(Elf64_Shdr));
  buffer_ = llvm::WritableMemoryBuffer::getNewMemBuffer(sectionHeadersOffset_ +
                                                        (layout_.sections.size() + 1) * sizeof(Elf64_Shdr));
  return buffer_ != nullptr;
}

void Image::writeHeaders() {
  const std::vector<Elf64_Phdr> all = segments();
  const OutputSection& sectionNames = *layout_.find(".shstrtab");
  auto* header = reinterpret_cast<Elf64_Ehdr*>(bytes());
  *header = {
      .e_ident = {0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
      .e_type = ET_DYN,
      .e_machine = EM_X86_64,
      .e_version = EV_CURRENT,
      .e_entry = Layout::addressOf(*program_.find(EntryName)),
      .e_phoff = sizeof(Elf64_Ehdr),
      .e_shoff = sectionHeadersOffset_,
      .e_ehsize = sizeof(Elf64_Ehdr),
      .e_phentsize = sizeof(Elf64_Phdr),
      .e_phnum = static_cast<uint16_t>(all.size()),
      .e_shentsize = sizeof(Elf64_Shdr),
      .e_shnum = static_cast<uint16_t>(layout_.sections.size() + 1),
      .e_shstrndx = static_cast<uint16_t>(sectionNames.index),
  };
  llvm::copy(all, reinterpret_cast<Elf64_Phdr*>(header + 1));

  NameWriter names(sectionNames, bytes());
  auto* headers = reinterpret_cast<Elf64_Shdr*>(bytes() + sectionHeadersOffset_);
  for (const OutputSection* one : layout_.sections)
    headers[one->index] = {names.add(one->name),
                           one->type,
                           one->flags,
                           one->address,
                           one->fileOffset,
                           one->size,
                           one->linked ? one->linked->index : 0,
                           one->info,
                           one->alignment,
                           one->entrySize};
}

void Image::writeBuildId() {
  const llvm::XXH128_hash_t digest =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(buffer_->MemoryBuffer::getBuffer()));
  *layout_.find(".note.gnu.build-id")->in<BuildIdNote>(bytes()) = {
      .digest = std::bit_cast<decltype(BuildIdNote::digest)>(digest)};
}

std::unique_ptr<llvm::MemoryBuffer> Image::finish() {
  if (!program_.isStripped) writeSymbols();
  writeHeaders();
  writeBuildId();
  return std::move(buffer_);
}

} // namespace trefoil::quick
