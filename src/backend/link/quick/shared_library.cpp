#include "backend/link/quick/shared_library.h"

namespace trefoil::quick {

using namespace llvm::ELF;
using llvm::expectedToOptional;

std::optional<ElfFile> openElf(llvm::StringRef bytes) {
  std::optional<ElfFile> file = expectedToOptional(ElfFile::create(bytes));
  if (!file) return std::nullopt;
  const Elf::Ehdr& header = file->getHeader();
  const bool fits = header.getFileClass() == ELFCLASS64 && header.getDataEncoding() == ELFDATA2LSB &&
                    header.e_machine == EM_X86_64;
  return fits ? file : std::nullopt;
}

bool SharedLibrary::read(llvm::StringRef bytes) {
  const std::optional<ElfFile> file = openElf(bytes);
  const auto headers = file ? expectedToOptional(file->sections()) : std::nullopt;
  if (!headers) return false;
  const auto* table = llvm::find_if(*headers, [](const auto& one) { return one.sh_type == SHT_DYNSYM; });
  if (table == headers->end()) return false;
  const auto symbols = expectedToOptional(file->symbols(table));
  const auto text = expectedToOptional(file->getStringTableForSymtab(*table));
  const auto names = expectedToOptional(file->getSectionStringTable(*headers));
  if (!symbols || !text || !names) return false;
  symbols_ = *symbols;
  text_ = *text;
  for (const Elf::Shdr& header : *headers) {
    llvm::StringRef name = expectedToOptional(file->getSectionName(header, *names)).value_or("");
    if (name.consume_front(".gnu.warning.")) discouraged.push_back(name);
    if (name == ".gnu.warning" || !readSection(*file, header)) return false;
  }
  return !soname.empty() && !buckets_.empty();
}

bool SharedLibrary::readSection(const ElfFile& file, const Elf::Shdr& header) {
  switch (header.sh_type) {
  case SHT_GNU_HASH: {
    const auto bytes = expectedToOptional(file.getSectionContents(header));
    return bytes && readHashTable({reinterpret_cast<const Elf::Word*>(bytes->data()), bytes->size() / 4});
  }
  case SHT_GNU_verdef: {
    const auto bytes = expectedToOptional(file.getSectionContents(header));
    return bytes && readVersions(*bytes);
  }
  case SHT_GNU_versym: {
    const auto indices = expectedToOptional(file.getSectionContentsAsArray<Elf::Half>(header));
    if (indices) versionIndices_ = *indices;
    return versionIndices_.size() == symbols_.size();
  }
  case SHT_DYNAMIC: {
    const auto entries = expectedToOptional(file.getSectionContentsAsArray<Elf::Dyn>(header));
    for (const Elf::Dyn& entry : entries.value_or(llvm::ArrayRef<Elf::Dyn>())) {
      if (entry.getTag() == DT_SONAME) soname = textAt(entry.getVal());
      if (entry.getTag() == DT_NEEDED) dependencies.push_back(textAt(entry.getVal()));
    }
    return true;
  }
  default: return true;
  }
}

/// Four counts, a Bloom filter of 64-bit words, the buckets, and a hash for each symbol from a certain one
/// on.
bool SharedLibrary::readHashTable(llvm::ArrayRef<Elf::Word> words) {
  if (words.size() < 4) return false;
  const uint64_t firstBucket = 4 + 2 * uint64_t{words[2]};
  firstHashed_ = words[1];
  if (firstBucket + words[0] > words.size() || firstHashed_ > symbols_.size()) return false;
  buckets_ = words.slice(firstBucket, words[0]);
  hashes_ = words.drop_front(firstBucket + words[0]).take_front(symbols_.size() - firstHashed_);
  return true;
}

bool SharedLibrary::readVersions(llvm::ArrayRef<uint8_t> bytes) {
  for (uint64_t at = 0; at + sizeof(Elf::Verdef) <= bytes.size();) {
    const auto& version = *reinterpret_cast<const Elf::Verdef*>(&bytes[at]);
    if (at + version.vd_aux + sizeof(Elf::Verdaux) > bytes.size()) return false;
    versions_.resize(std::max<size_t>(versions_.size(), version.vd_ndx + 1));
    if ((version.vd_flags & VER_FLG_BASE) == 0)
      versions_[version.vd_ndx] = textAt(version.getAux()->vda_name);
    if (version.vd_next == 0) return true;
    at += version.vd_next;
  }
  return false;
}

std::optional<uint32_t> SharedLibrary::indexOf(llvm::StringRef name, bool needsDefault) const {
  const uint32_t hash = llvm::object::hashGnu(name);
  // The lowest bit of a hash marks the end of its bucket.
  for (uint32_t index = buckets_[hash % buckets_.size()]; index != 0 && index - firstHashed_ < hashes_.size();
       ++index) {
    const uint32_t listed = hashes_[index - firstHashed_];
    const bool isOld = !versionIndices_.empty() && (versionIndices_[index] & VERSYM_HIDDEN) != 0;
    if ((listed | 1) == (hash | 1) && !(isOld && needsDefault) && symbols_[index].isDefined() &&
        symbols_[index].isExternal() && textAt(symbols_[index].st_name) == name)
      return index;
    if ((listed & 1) != 0) break;
  }
  return std::nullopt;
}

std::optional<SharedLibrary::Definition> SharedLibrary::find(llvm::StringRef name) const {
  const std::optional<uint32_t> index = indexOf(name, /*needsDefault=*/true);
  if (!index) return std::nullopt;
  const uint32_t version = versionIndices_.empty() ? 0 : uint32_t{versionIndices_[*index]};
  return Definition{&symbols_[*index], version < versions_.size() ? versions_[version] : ""};
}

bool SharedLibrary::defines(llvm::StringRef name) const {
  return indexOf(name, /*needsDefault=*/false).has_value();
}

void SharedLibrary::forEachUndefined(llvm::function_ref<void(llvm::StringRef, bool)> visit) const {
  for (const Elf::Sym& symbol : symbols_.take_front(symbols_.size() - hashes_.size()))
    if (symbol.isUndefined() && symbol.isExternal())
      visit(textAt(symbol.st_name), symbol.getBinding() == STB_WEAK);
}

} // namespace trefoil::quick
