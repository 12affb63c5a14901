#include "backend/elf/merge.h"

#include <llvm/Object/ELF.h>

namespace trefoil::elf {
namespace {

using namespace llvm::ELF;
using llvm::cantFail;
using File = llvm::object::ELF64LEFile;
using Header = File::Elf_Shdr;

class Absorber {
public:
  Absorber(ObjectFile& whole, llvm::StringRef part)
      : whole_(whole), file_(cantFail(File::create(part))), headers_(cantFail(file_.sections())),
        places_(headers_.size()) {}

  void run(llvm::function_ref<SymbolId(llvm::StringRef)> symbolFor) {
    whole_.machine = file_.getHeader().e_machine;
    whole_.system = std::max(whole_.system, file_.getHeader().e_ident[EI_OSABI]);
    llvm::ArrayRef<File::Elf_Word> largeIndices;
    for (const Header& header : headers_)
      if (header.sh_type == SHT_SYMTAB_SHNDX) largeIndices = cantFail(file_.getSHNDXTable(header));
    for (const Header& header : headers_)
      if (header.sh_type == SHT_SYMTAB) addSymbols(header, largeIndices, symbolFor);
    for (const Header& header : headers_) {
      if (header.sh_type == SHT_RELA)
        addFixups(header);
      else if (header.sh_type == SHT_GROUP)
        addGroup(header);
      else if (!llvm::is_contained({SHT_NULL, SHT_SYMTAB, SHT_SYMTAB_SHNDX, SHT_STRTAB}, header.sh_type))
        placeOf(&header - headers_.data());
    }
  }

private:
  struct Place {
    Section* section = nullptr;
    uint64_t offset = 0;
  };
  /// What a symbol of the part has become. That of a section is the start of a longer one, and an offset.
  struct Reference {
    SymbolId symbol = SymbolId::None;
    uint64_t offset = 0;
  };

  /// Copies the section when it is first asked for.
  Place placeOf(size_t index) {
    if (places_[index].section) return places_[index];
    const Header& header = headers_[index];
    const llvm::StringRef name = cantFail(file_.getSectionName(header));
    const bool isOwned = (header.sh_flags & SHF_LINK_ORDER) != 0 && header.sh_link != 0;
    const SectionKind kind{header.sh_type, header.sh_flags,
                           isOwned ? placeOf(header.sh_link).section : nullptr, header.sh_entsize};
    Section& section =
        (header.sh_flags & SHF_GROUP) != 0 ? whole_.addSection(name, kind) : whole_.section(name, kind);
    // Every part says the same there.
    if (llvm::is_contained({".note.gnu.property", ".ARM.attributes", ".comment"}, name) &&
        section.size() != 0)
      return places_[index] = {&section, 0};
    const llvm::Align alignment = llvm::MaybeAlign(header.sh_addralign).valueOrOne();
    section.alignment = std::max(section.alignment, alignment);
    // Padding would read as the end of the records.
    const uint64_t offset = section.grow(header.sh_size, name == ".eh_frame" ? llvm::Align() : alignment);
    if (header.sh_type != SHT_NOBITS)
      llvm::copy(cantFail(file_.getSectionContents(header)), section.bytes.begin() + offset);
    return places_[index] = {&section, offset};
  }

  void addSymbols(const Header& table, llvm::ArrayRef<File::Elf_Word> largeIndices,
                  llvm::function_ref<SymbolId(llvm::StringRef)> symbolFor) {
    const llvm::StringRef names = cantFail(file_.getStringTableForSymtab(table));
    const auto entries = cantFail(file_.symbols(&table));
    references_.resize(entries.size());
    for (const auto [entry, reference] : llvm::drop_begin(llvm::zip(entries, references_))) {
      if (entry.getType() == STT_FILE) continue;
      const uint32_t index = cantFail(file_.getSectionIndex(entry, entries, largeIndices));
      const Place place = index == 0 ? Place() : placeOf(index);
      if (entry.getType() == STT_SECTION) {
        reference = {place.section->start, place.offset};
        continue;
      }
      const llvm::StringRef name = cantFail(entry.getName(names));
      reference.symbol = entry.getBinding() == STB_LOCAL ? whole_.add({.name = name}) : symbolFor(name);
      resolve(whole_[reference.symbol], entry, place);
    }
  }

  static void resolve(Symbol& symbol, const File::Elf_Sym& entry, Place place) {
    const bool defines = entry.isDefined() && (!symbol.isDefined() || entry.getBinding() != STB_WEAK);
    if (symbol.binding != STB_LOCAL) {
      if (defines || (!symbol.isDefined() && entry.getBinding() == STB_GLOBAL))
        symbol.binding = entry.getBinding();
      if (entry.getVisibility() != STV_DEFAULT) symbol.visibility = entry.getVisibility();
    }
    if (defines || symbol.type == STT_NOTYPE) symbol.type = entry.getType();
    if (!defines) return;
    symbol.section = place.section;
    symbol.value = place.offset + entry.st_value;
    symbol.size = entry.st_size;
    symbol.isCommon = entry.st_shndx == SHN_COMMON;
    symbol.isAbsolute = entry.isAbsolute();
  }

  void addFixups(const Header& header) {
    const Place place = placeOf(header.sh_info);
    for (const File::Elf_Rela& entry : cantFail(file_.relas(header))) {
      const Reference& target = references_[entry.getSymbol(/*isMips64EL=*/false)];
      place.section->fixups.push_back({place.offset + entry.r_offset,
                                       entry.r_addend + static_cast<int64_t>(target.offset), target.symbol,
                                       entry.getType(/*isMips64EL=*/false)});
    }
  }

  void addGroup(const Header& header) {
    const auto words = cantFail(file_.getSectionContentsAsArray<File::Elf_Word>(header));
    Group group{references_[header.sh_info].symbol, words.front()};
    for (const uint32_t member : words.drop_front())
      if (headers_[member].sh_type != SHT_RELA) group.members.push_back(placeOf(member).section);
    whole_.groups.push_back(std::move(group));
  }

  ObjectFile& whole_;
  const File file_;
  const llvm::ArrayRef<Header> headers_;
  std::vector<Place> places_;
  std::vector<Reference> references_;
};

} // namespace

void absorb(ObjectFile& whole, llvm::StringRef part,
            llvm::function_ref<SymbolId(llvm::StringRef)> symbolFor) {
  Absorber(whole, part).run(symbolFor);
}

} // namespace trefoil::elf
