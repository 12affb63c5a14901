#include "backend/link/quick/object_reader.h"

#include "backend/link/quick/layout.h"
#include "backend/link/quick/unwind_tables.h"

namespace trefoil::quick {
namespace {

using namespace llvm::ELF;
using llvm::expectedToOptional;

/// A linker has to do more with these than to copy them.
bool needsSpecialCare(llvm::StringRef name) {
  return llvm::any_of(llvm::ArrayRef<llvm::StringRef>{".ctors", ".dtors", ".gnu.", ".zdebug", ".stab.",
                                                      ".sframe", ".got", ".plt", ".dyn", ".interp",
                                                      ".note.gnu.build-id", ".note.GNU-split"},
                      [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
}

class ObjectReader {
public:
  ObjectReader(Program& program, const ElfFile& file, llvm::ArrayRef<Elf::Shdr> headers,
               llvm::StringRef bytes)
      : program_(program), file_(file), headers_(headers), object_(program.objects.emplace_back()) {
    object_.bytes = bytes;
    object_.sections = program.allocate<Chunk>(headers.size());
  }

  bool read() {
    const auto names = expectedToOptional(file_.getSectionStringTable(headers_));
    if (!names) return false;
    for (const auto [header, chunk] : llvm::zip(headers_, object_.sections)) {
      if (header.sh_name >= names->size()) return false;
      if (header.sh_type != SHT_RELA) chunk.name = names->data() + header.sh_name;
      if (!readSection(header, chunk)) return false;
    }
    // Without that note, the stack would be made executable.
    return hasStackNote_ && forEach(SHT_GROUP, &ObjectReader::readGroup) && readSymbols() &&
           forEach(SHT_RELA, &ObjectReader::readRelocations) && splitUnwindTables(object_);
  }

private:
  bool forEach(uint32_t type, bool (ObjectReader::*read)(const Elf::Shdr&)) {
    return llvm::all_of(headers_,
                        [&](const Elf::Shdr& one) { return one.sh_type != type || (this->*read)(one); });
  }

  Chunk* sectionAt(uint64_t index) { return index < headers_.size() ? &object_.sections[index] : nullptr; }

  bool readSection(const Elf::Shdr& header, Chunk& chunk) {
    switch (header.sh_type) {
    case SHT_NULL:
    case SHT_STRTAB:
    case SHT_RELA:
    case SHT_GROUP:
    case SHT_LLVM_ADDRSIG: return true;
    case SHT_SYMTAB: return readSymbolTable(header);
    case SHT_PROGBITS:
    case SHT_NOBITS:
    case SHT_NOTE:
    case SHT_INIT_ARRAY:
    case SHT_FINI_ARRAY:
    case SHT_X86_64_UNWIND: return readContents(header, chunk);
    default: return false;
    }
  }

  bool readContents(const Elf::Shdr& header, Chunk& chunk) {
    if (chunk.name == ".note.GNU-stack") return hasStackNote_ = (header.sh_flags & SHF_EXECINSTR) == 0;
    if (chunk.name == ".note.gnu.property") {
      ++program_.objectsWithProperties;
      return true;
    }
    constexpr uint64_t KnownFlags = SHF_WRITE | SHF_ALLOC | SHF_EXECINSTR | SHF_MERGE | SHF_STRINGS |
                                    SHF_LINK_ORDER | SHF_GROUP | SHF_TLS | SHF_GNU_RETAIN;
    if ((header.sh_flags & ~KnownFlags) != 0 || needsSpecialCare(chunk.name) ||
        header.sh_size > LargestImage || header.sh_addralign > PageSize ||
        (header.sh_addralign & (header.sh_addralign - 1)) != 0)
      return false;
    chunk.object = &object_;
    chunk.header = &header;
    chunk.size = header.sh_size;
    if (header.sh_type != SHT_NOBITS && chunk.bytes().size() != chunk.size) return false;
    if (!chunk.has(SHF_LINK_ORDER)) return true;
    Chunk* owner = sectionAt(header.sh_link);
    if (owner) chunk.belongTo(*owner);
    return owner && header.sh_link != 0;
  }

  bool readSymbolTable(const Elf::Shdr& header) {
    const auto entries = expectedToOptional(file_.symbols(&header));
    const auto names = expectedToOptional(file_.getStringTableForSymtab(header, headers_));
    if (!entries || !names || header.sh_info > entries->size() || !entries_.empty()) return false;
    entries_ = *entries;
    symbolNames_ = *names;
    localCount_ = header.sh_info;
    return llvm::all_of(entries_, [&](const Elf::Sym& entry) { return entry.st_name < names->size(); });
  }

  llvm::StringRef nameOf(const Elf::Sym& entry) const { return symbolNames_.data() + entry.st_name; }

  bool readGroup(const Elf::Shdr& header) {
    const auto words = expectedToOptional(file_.getSectionContentsAsArray<Elf::Word>(header));
    if (!words || words->empty() || header.sh_info >= entries_.size()) return false;
    if (words->front() != GRP_COMDAT) return words->front() == 0;
    const Elf::Sym& signature = entries_[header.sh_info];
    const Chunk* named = signature.getType() == STT_SECTION ? sectionAt(signature.st_shndx) : nullptr;
    if (program_.groups.insert(llvm::CachedHashStringRef(named ? named->name : nameOf(signature))).second)
      return true;
    for (const uint32_t member : words->drop_front()) {
      if (!sectionAt(member)) return false;
      sectionAt(member)->isDuplicate = true;
    }
    return true;
  }

  bool readSymbols() {
    object_.locals = program_.allocate<Symbol>(localCount_);
    object_.symbols = program_.allocate<Symbol*>(entries_.size());
    for (const auto [index, entry] : llvm::enumerate(entries_)) {
      const bool isInSection = entry.isDefined() && !entry.isAbsolute();
      Chunk* chunk = isInSection ? sectionAt(entry.st_shndx) : nullptr;
      if ((isInSection && (!chunk || entry.isReserved())) || entry.getType() == STT_GNU_IFUNC) return false;
      if (index < localCount_)
        object_.symbols[index] = &(object_.locals[index] = {nameOf(entry), &entry, chunk});
      else if (!resolve(*(object_.symbols[index] = &program_.global(nameOf(entry))), entry, chunk))
        return false;
    }
    return true;
  }

  bool resolve(Symbol& symbol, const Elf::Sym& entry, Chunk* chunk) {
    if (symbol.name.contains('@') || !entry.isExternal()) return false;
    if (!symbol.isHidden() && entry.getVisibility() != STV_DEFAULT) symbol.visibility = entry.getVisibility();
    const bool isWeak = entry.getBinding() == STB_WEAK;
    if (entry.isUndefined() || (chunk && chunk->isDuplicate)) {
      symbol.isReferenced = true;
      symbol.isRequired |= !isWeak;
      return true;
    }
    if (symbol.definition && isWeak) return true;
    if (symbol.definition && symbol.definition->getBinding() != STB_WEAK) return false;
    symbol.definition = &entry;
    symbol.chunk = chunk;
    return true;
  }

  bool readRelocations(const Elf::Shdr& header) {
    const auto relocations = expectedToOptional(file_.relas(header));
    Chunk* chunk = sectionAt(header.sh_info);
    if (!relocations || !chunk || !chunk->relocations.empty()) return false;
    chunk->relocations = *relocations;
    return llvm::all_of(*relocations, [&](const Elf::Rela& relocation) {
      return relocation.getSymbol(/*isMips64EL=*/false) < entries_.size();
    });
  }

  Program& program_;
  const ElfFile& file_;
  llvm::ArrayRef<Elf::Shdr> headers_;
  Object& object_;
  llvm::ArrayRef<Elf::Sym> entries_;
  llvm::StringRef symbolNames_;
  uint32_t localCount_ = 0;
  bool hasStackNote_ = false;
};

} // namespace

bool readObject(Program& program, llvm::StringRef bytes) {
  const std::optional<ElfFile> file = openElf(bytes);
  const auto headers = file ? expectedToOptional(file->sections()) : std::nullopt;
  return headers && file->getHeader().e_type == ET_REL &&
         ObjectReader(program, *file, *headers, bytes).read();
}

} // namespace trefoil::quick
