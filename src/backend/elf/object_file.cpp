#include "backend/elf/object_file.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil::elf {
namespace {

using namespace llvm::ELF;

template <typename T> llvm::StringRef bytesOf(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

struct Strings {
  std::string text{'\0'};

  uint32_t add(llvm::StringRef name) {
    if (name.empty()) return 0;
    const size_t offset = text.size();
    text.append(name).push_back('\0');
    return offset;
  }
};

/// The sections in the order of their numbers, and where each will be in the file.
class Layout {
public:
  void add(const Elf64_Shdr& header, llvm::StringRef contents) {
    Elf64_Shdr& placed = headers_.emplace_back(header);
    placed.sh_offset = end_ = llvm::alignTo(end_, header.sh_addralign);
    if (header.sh_type != SHT_NOBITS) placed.sh_size = contents.size();
    contents_.push_back(contents);
    end_ += contents.size();
  }

  void write(llvm::raw_ostream& out, const ObjectFile& object, uint32_t namesIndex) {
    // Numbers that do not fit their fields go into the header of section 0.
    const bool hasMany = headers_.size() >= SHN_LORESERVE;
    if (hasMany) headers_.front() = {.sh_size = headers_.size(), .sh_link = namesIndex};
    Elf64_Ehdr header{
        .e_ident = {0x7f, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT, object.system},
        .e_type = ET_REL,
        .e_machine = object.machine,
        .e_version = EV_CURRENT,
        .e_shoff = llvm::alignTo(end_, alignof(Elf64_Shdr)),
        .e_ehsize = sizeof header,
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = static_cast<uint16_t>(hasMany ? 0 : headers_.size()),
        .e_shstrndx = static_cast<uint16_t>(hasMany ? uint32_t{SHN_XINDEX} : namesIndex),
    };
    out.reserveExtraSpace(header.e_shoff + bytesOf(headers_).size());
    out.write(reinterpret_cast<const char*>(&header), sizeof header);
    uint64_t position = sizeof header;
    for (const auto [section, contents] : llvm::zip(llvm::drop_begin(headers_), contents_)) {
      out.write_zeros(section.sh_offset - position) << contents;
      position = section.sh_offset + contents.size();
    }
    out.write_zeros(header.e_shoff - position) << bytesOf(headers_);
  }

private:
  std::vector<Elf64_Shdr> headers_{1};
  std::vector<llvm::StringRef> contents_;
  uint64_t end_ = sizeof(Elf64_Ehdr);
};

/// The locals come first.
struct SymbolTable {
  std::vector<Elf64_Sym> entries{1};
  std::vector<uint32_t> largeIndices; ///< For each entry, if any of the sections' numbers needs it.
  uint32_t firstGlobal = 0;

  SymbolTable(llvm::ArrayRef<Symbol> symbols, Strings& names) : numbers_(symbols.size()) {
    entries.reserve(symbols.size() + 1);
    for (const bool wantsLocal : {true, false}) {
      firstGlobal = entries.size();
      for (auto [symbol, number] : llvm::zip(symbols, numbers_)) {
        const bool isLocal = symbol.binding == STB_LOCAL;
        const bool isListed =
            symbol.type == STT_SECTION || (!symbol.name.empty() && (!isLocal || symbol.isDefined()));
        if (isLocal != wantsLocal || !isListed) continue;
        number = entries.size();
        add(symbol, names);
      }
    }
    if (!largeIndices.empty()) largeIndices.resize(entries.size());
  }

  uint32_t numberOf(SymbolId id) const {
    return id == SymbolId::None ? 0 : numbers_[static_cast<uint32_t>(id)];
  }

private:
  void add(const Symbol& symbol, Strings& names) {
    Elf64_Sym& entry = entries.emplace_back(Elf64_Sym{.st_name = names.add(symbol.name),
                                                      .st_other = symbol.visibility,
                                                      .st_value = symbol.value,
                                                      .st_size = symbol.size});
    entry.setBindingAndType(symbol.binding, symbol.type);
    if (symbol.isCommon) entry.st_shndx = SHN_COMMON;
    if (symbol.isAbsolute) entry.st_shndx = SHN_ABS;
    if (!symbol.section) return;
    entry.st_shndx = symbol.section->index;
    if (symbol.section->index < SHN_LORESERVE) return;
    entry.st_shndx = SHN_XINDEX;
    largeIndices.resize(entries.size());
    largeIndices.back() = symbol.section->index;
  }

  std::vector<uint32_t> numbers_;
};

std::vector<Elf64_Rela> relocationsOf(const Section& section, const SymbolTable& table) {
  std::vector<Elf64_Rela> entries;
  entries.reserve(section.fixups.size());
  for (const Fixup& fixup : section.fixups)
    entries.push_back(
        {fixup.offset, uint64_t{table.numberOf(fixup.symbol)} << 32 | fixup.type, fixup.addend});
  return entries;
}

/// The relocations of a section directly follow it.
std::vector<uint32_t> wordsOf(const Group& group) {
  std::vector<uint32_t> words{group.flags};
  for (const Section* member : group.members) {
    words.push_back(member->index);
    if (!member->fixups.empty()) words.push_back(member->index + 1);
  }
  return words;
}

} // namespace

uint64_t Section::grow(uint64_t count, llvm::Align boundary) {
  alignment = std::max(alignment, boundary);
  const uint64_t start = llvm::alignTo(size(), boundary);
  if (type == SHT_NOBITS)
    zeroCount = start + count;
  else
    bytes.resize(start + count);
  return start;
}

void Section::truncate(uint64_t newSize) {
  zeroCount = newSize;
  bytes.truncate(std::min(newSize, bytes.size()));
  while (!fixups.empty() && fixups.back().offset >= newSize) fixups.pop_back();
}

void Section::appendText(llvm::StringRef text) {
  bytes.append(text.begin(), text.end());
  bytes.push_back('\0');
}

void Section::appendSection(const Section& other) {
  for (const Fixup& fixup : other.fixups)
    fixups.push_back({fixup.offset + size(), fixup.addend, fixup.symbol, fixup.type});
  bytes.append(other.bytes);
}

ObjectFile::ObjectFile(llvm::StringRef sourceName) {
  add({.name = sourceName, .type = STT_FILE, .isAbsolute = true});
  section(".note.GNU-stack", {SHT_PROGBITS, 0});
}

SymbolId ObjectFile::add(const Symbol& symbol) {
  symbols_.push_back(symbol);
  return static_cast<SymbolId>(symbols_.size() - 1);
}

Section& ObjectFile::section(llvm::StringRef name, const SectionKind& kind) {
  // Code is written a section at a time, so the one that is wanted is nearly always the last.
  auto& namesakes = sectionsByName_[name];
  for (Section* known : llvm::reverse(namesakes))
    if (kind == static_cast<const SectionKind&>(*known)) return *known;
  return *namesakes.emplace_back(&addSection(name, kind));
}

Section& ObjectFile::addSection(llvm::StringRef name, const SectionKind& kind) {
  Section& section = sections_.emplace_back(Section{kind, name.str()});
  section.start = add({.section = &section, .type = STT_SECTION});
  return section;
}

void ObjectFile::settle() {
  for (Section& section : sections_)
    llvm::erase_if(section.fixups, [&](Fixup& fixup) {
      const bool isRelative = fixup.type == R_X86_64_PC32 || fixup.type == R_X86_64_PLT32;
      if (fixup.symbol == SymbolId::None || (!isRelative && fixup.type != R_X86_64_64)) return false;
      const Symbol& symbol = (*this)[fixup.symbol];
      // Where the linker merges a section's pieces, only a symbol says which piece is meant.
      if (!symbol.section || !symbol.isFinal || (symbol.section->flags & SHF_MERGE) != 0) return false;
      fixup = {fixup.offset, fixup.addend + static_cast<int64_t>(symbol.value), symbol.section->start,
               isRelative ? R_X86_64_PC32 : R_X86_64_64};
      if (!isRelative || symbol.section != &section) return false;
      llvm::support::endian::write32le(&section.bytes[fixup.offset], fixup.addend - fixup.offset);
      return true;
    });
}

void ObjectFile::write(llvm::raw_ostream& out) {
  uint32_t tableIndex = groups.size() + 1;
  for (Section& section : sections_) {
    section.index = tableIndex;
    tableIndex += section.fixups.empty() ? 1 : 2;
  }
  Strings names;
  const SymbolTable table(symbols_, names);
  Layout layout;
  const auto addTable = [&]<typename T>(llvm::StringRef name, Elf64_Shdr header,
                                        const std::vector<T>& entries) {
    header.sh_name = names.add(name);
    header.sh_addralign = alignof(T);
    header.sh_entsize = sizeof(T);
    layout.add(header, bytesOf(entries));
  };

  std::deque<std::vector<uint32_t>> members;
  for (const Group& group : groups)
    addTable(".group",
             {.sh_type = SHT_GROUP, .sh_link = tableIndex, .sh_info = table.numberOf(group.signature)},
             members.emplace_back(wordsOf(group)));
  std::deque<std::vector<Elf64_Rela>> relocations;
  for (const Section& section : sections_) {
    layout.add({.sh_name = names.add(section.name),
                .sh_type = section.type,
                .sh_flags = section.flags,
                .sh_size = section.size(),
                .sh_link = section.owner ? section.owner->index : 0,
                .sh_addralign = section.alignment.value(),
                .sh_entsize = section.entrySize},
               {section.bytes.data(), section.bytes.size()});
    if (!section.fixups.empty())
      addTable(".rela" + section.name,
               {.sh_type = SHT_RELA,
                .sh_flags = SHF_INFO_LINK | (section.flags & SHF_GROUP),
                .sh_link = tableIndex,
                .sh_info = section.index},
               relocations.emplace_back(relocationsOf(section, table)));
  }
  const uint32_t namesIndex = tableIndex + (table.largeIndices.empty() ? 1 : 2);
  addTable(".symtab", {.sh_type = SHT_SYMTAB, .sh_link = namesIndex, .sh_info = table.firstGlobal},
           table.entries);
  if (!table.largeIndices.empty())
    addTable(".symtab_shndx", {.sh_type = SHT_SYMTAB_SHNDX, .sh_link = tableIndex}, table.largeIndices);
  const uint32_t ownName = names.add(".strtab");
  layout.add({.sh_name = ownName, .sh_type = SHT_STRTAB, .sh_addralign = 1}, names.text);
  layout.write(out, *this, namesIndex);
}

} // namespace trefoil::elf
