#include "backend/link/quick/dynamic_tables.h"

#include <llvm/ADT/MapVector.h>

namespace trefoil::quick {
namespace {

using namespace llvm::ELF;
using llvm::object::hashGnu;

uint32_t bucketCountFor(size_t exportCount) { return exportCount / 2 + 1; }

template <typename T> void append(std::string& bytes, const T& record) {
  bytes.append(reinterpret_cast<const char*>(&record), sizeof record);
}

} // namespace

DynamicTables::DynamicTables(const Program& program, Layout& layout, Relocator& relocator)
    : program_(program), layout_(layout) {
  for (const SharedLibrary* library : program.neededLibraries) names_.add(library->soname);
  listSymbols(relocator.imports);
  listVersions();
  makeHashTable();
  names_.finalizeInOrder();

  layout.add({".interp", SHT_PROGBITS, SHF_ALLOC, 1, program.loader.size() + 1});
  const OutputSection* names = &layout.add({".dynstr", SHT_STRTAB, SHF_ALLOC, 1, names_.getSize()});
  const OutputSection* symbols = &layout.add(
      {".dynsym", SHT_DYNSYM, SHF_ALLOC, 8, symbols_.size() * sizeof(Elf::Sym), sizeof(Elf::Sym), names, 1});
  layout.add({".gnu.hash", SHT_GNU_HASH, SHF_ALLOC, 8, hashTable_.size() * 4, 0, symbols});
  if (versionedLibraryCount_ != 0) {
    layout.add({".gnu.version", SHT_GNU_versym, SHF_ALLOC, 2, versionIndices_.size() * 2, 2, symbols});
    layout.add({".gnu.version_r", SHT_GNU_verneed, SHF_ALLOC, 4, versionNeeds_.size(), 0, names,
                versionedLibraryCount_});
  }
  relocator.loaderRelocations->linked = symbols;
  if (relocator.stubs.relocations) relocator.stubs.relocations->linked = symbols;
  layout.add({".dynamic", SHT_DYNAMIC, SHF_ALLOC | SHF_WRITE, 8, directory().size() * sizeof(Elf64_Dyn),
              sizeof(Elf64_Dyn), names});
}

void DynamicTables::listSymbols(llvm::ArrayRef<Symbol*> imports) {
  llvm::append_range(symbols_, imports);
  firstExport_ = symbols_.size();
  std::vector<std::pair<uint32_t, Symbol*>> exports;
  for (Symbol* symbol : program_.globals)
    if (symbol->isExported && (!symbol->chunk || symbol->chunk->output))
      exports.emplace_back(hashGnu(symbol->name), symbol);
  const uint32_t bucketCount = bucketCountFor(exports.size());
  std::ranges::sort(exports, {},
                    [&](const auto& one) { return std::pair(one.first % bucketCount, one.second->name); });
  llvm::append_range(symbols_, llvm::make_second_range(exports));
  for (uint32_t index = 1; index < symbols_.size(); ++index) {
    symbols_[index]->dynamicIndex = index;
    names_.add(symbols_[index]->name);
  }
}

void DynamicTables::listVersions() {
  llvm::MapVector<const SharedLibrary*, llvm::MapVector<llvm::StringRef, uint16_t>> needs;
  versionIndices_.resize(symbols_.size(), VER_NDX_GLOBAL);
  versionIndices_[0] = VER_NDX_LOCAL;
  uint16_t lastIndex = VER_NDX_GLOBAL;
  for (uint32_t index = 1; index < firstExport_; ++index) {
    const Symbol& symbol = *symbols_[index];
    const llvm::StringRef version = symbol.library ? symbol.library->find(symbol.name)->version : "";
    if (version.empty()) continue;
    uint16_t& number = needs[symbol.library][version];
    if (number == 0) number = ++lastIndex;
    versionIndices_[index] = number;
  }

  versionedLibraryCount_ = needs.size();
  for (const auto& [library, versions] : needs) {
    Elf::Verneed need{};
    need.vn_version = VER_NEED_CURRENT;
    need.vn_cnt = versions.size();
    need.vn_file = names_.add(library->soname);
    need.vn_aux = sizeof need;
    need.vn_next = library == needs.back().first ? 0 : sizeof need + versions.size() * sizeof(Elf::Vernaux);
    append(versionNeeds_, need);
    for (const auto& [name, number] : versions) {
      Elf::Vernaux version{};
      version.vna_hash = llvm::object::hashSysV(name);
      version.vna_other = number;
      version.vna_name = names_.add(name);
      version.vna_next = number == versions.back().second ? 0 : sizeof version;
      append(versionNeeds_, version);
    }
  }
}

/// Its Bloom filter is one word that lets everything through.
void DynamicTables::makeHashTable() {
  const uint32_t bucketCount = bucketCountFor(symbols_.size() - firstExport_);
  hashTable_ = {bucketCount, firstExport_, /*filter words=*/1, /*filter shift=*/0, UINT32_MAX, UINT32_MAX};
  const size_t firstBucket = hashTable_.size();
  hashTable_.resize(firstBucket + bucketCount);
  for (uint32_t index = firstExport_; index < symbols_.size(); ++index) {
    const uint32_t hash = hashGnu(symbols_[index]->name);
    // The lowest bit of a hash marks the end of its bucket.
    if (uint32_t& bucket = hashTable_[firstBucket + hash % bucketCount]; bucket == 0)
      bucket = index;
    else
      hashTable_.back() &= ~1U;
    hashTable_.push_back(hash | 1);
  }
}

std::vector<Elf64_Dyn> DynamicTables::directory() const {
  std::vector<Elf64_Dyn> entries;
  const auto add = [&](int64_t tag, uint64_t value) { entries.push_back({tag, {value}}); };
  const auto addSection = [&](llvm::StringRef name, int64_t addressTag, int64_t sizeTag = DT_NULL) {
    const OutputSection* section = layout_.find(name);
    if (section) add(addressTag, section->address);
    if (section && sizeTag != DT_NULL) add(sizeTag, section->size);
  };
  const auto addFunction = [&](llvm::StringRef name, int64_t tag) {
    if (const Symbol* function = program_.find(name); function && function->chunk && function->chunk->output)
      add(tag, Layout::addressOf(*function));
  };
  for (const SharedLibrary* library : program_.neededLibraries)
    add(DT_NEEDED, names_.getOffset(library->soname));
  addFunction("_init", DT_INIT);
  addFunction("_fini", DT_FINI);
  addSection(".init_array", DT_INIT_ARRAY, DT_INIT_ARRAYSZ);
  addSection(".fini_array", DT_FINI_ARRAY, DT_FINI_ARRAYSZ);
  addSection(".gnu.hash", DT_GNU_HASH);
  addSection(".dynstr", DT_STRTAB, DT_STRSZ);
  addSection(".dynsym", DT_SYMTAB);
  add(DT_SYMENT, sizeof(Elf::Sym));
  addSection(".rela.dyn", DT_RELA, DT_RELASZ);
  add(DT_RELAENT, sizeof(Elf64_Rela));
  addSection(".got.plt", DT_PLTGOT);
  addSection(".rela.plt", DT_JMPREL, DT_PLTRELSZ);
  if (layout_.find(".rela.plt")) add(DT_PLTREL, DT_RELA);
  addSection(".gnu.version", DT_VERSYM);
  addSection(".gnu.version_r", DT_VERNEED);
  if (versionedLibraryCount_ != 0) add(DT_VERNEEDNUM, versionedLibraryCount_);
  add(DT_DEBUG, 0);
  if (program_.bindsAtStart) add(DT_FLAGS, DF_BIND_NOW);
  add(DT_FLAGS_1, program_.bindsAtStart ? DF_1_NOW | DF_1_PIE : DF_1_PIE);
  add(DT_NULL, 0);
  return entries;
}

Elf::Sym DynamicTables::entryFor(const Symbol& symbol) const {
  Elf::Sym entry = symbol.definition ? layout_.entryFor(symbol) : Elf::Sym{};
  entry.st_name = names_.getOffset(symbol.name);
  if (symbol.definition) return entry;
  const uint8_t type =
      symbol.library ? symbol.library->find(symbol.name)->symbol->getType() : uint8_t{STT_NOTYPE};
  entry.setBindingAndType(symbol.isRequired ? STB_GLOBAL : STB_WEAK,
                          type == STT_GNU_IFUNC ? uint8_t{STT_FUNC} : type);
  return entry;
}

void DynamicTables::write(char* image) const {
  const auto fill = [&]<typename Items>(llvm::StringRef name, const Items& items) {
    if (const OutputSection* section = layout_.find(name))
      llvm::copy(items, section->in<typename Items::value_type>(image));
  };
  fill(".interp", program_.loader);
  fill(".gnu.hash", hashTable_);
  fill(".gnu.version", versionIndices_);
  fill(".gnu.version_r", versionNeeds_);
  fill(".dynamic", directory());
  names_.write(layout_.find(".dynstr")->in<uint8_t>(image));
  auto* entries = layout_.find(".dynsym")->in<Elf::Sym>(image);
  for (const Symbol* symbol : llvm::drop_begin(symbols_)) entries[symbol->dynamicIndex] = entryFor(*symbol);
}

} // namespace trefoil::quick
