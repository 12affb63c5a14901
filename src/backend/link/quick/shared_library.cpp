#include "backend/link/quick/shared_library.h"

namespace trefoil::quick {

using namespace llvm::ELF;
using llvm::expectedToOptional;

namespace {

template <typename Record> const Record* recordAt(llvm::ArrayRef<uint8_t> bytes, uint64_t offset) {
  return offset + sizeof(Record) <= bytes.size() ? reinterpret_cast<const Record*>(&bytes[offset]) : nullptr;
}

} // namespace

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
  case SHT_GNU_verdef:
  case SHT_GNU_verneed: {
    const auto bytes = expectedToOptional(file.getSectionContents(header));
    return bytes &&
           (header.sh_type == SHT_GNU_verdef ? readDefinedVersions(*bytes) : readNeededVersions(*bytes));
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

void SharedLibrary::nameVersion(uint16_t index, uint32_t nameOffset) {
  versions_.resize(std::max<size_t>(versions_.size(), index + 1));
  versions_[index] = textAt(nameOffset);
}

bool SharedLibrary::readDefinedVersions(llvm::ArrayRef<uint8_t> bytes) {
  uint64_t at = 0;
  while (const auto* version = recordAt<Elf::Verdef>(bytes, at)) {
    const auto* name = recordAt<Elf::Verdaux>(bytes, at + version->vd_aux);
    if (name && (version->vd_flags & VER_FLG_BASE) == 0) nameVersion(version->vd_ndx, name->vda_name);
    if (version->vd_next == 0) return true;
    at += version->vd_next;
  }
  return false;
}

bool SharedLibrary::readNeededVersions(llvm::ArrayRef<uint8_t> bytes) {
  uint64_t at = 0;
  while (const auto* library = recordAt<Elf::Verneed>(bytes, at)) {
    uint64_t versionAt = at + library->vn_aux;
    for (uint16_t left = library->vn_cnt; left != 0; --left) {
      const auto* version = recordAt<Elf::Vernaux>(bytes, versionAt);
      if (!version) return false;
      nameVersion(version->vna_other, version->vna_name);
      versionAt += version->vna_next;
    }
    if (library->vn_next == 0) return true;
    at += library->vn_next;
  }
  return false;
}

SharedLibrary::Entry SharedLibrary::entryAt(uint32_t index) const {
  const uint32_t version = versionIndices_.empty() ? 0 : versionIndices_[index] & VERSYM_VERSION;
  return {&symbols_[index], textAt(symbols_[index].st_name),
          version < versions_.size() ? versions_[version] : ""};
}

std::optional<SharedLibrary::Entry> SharedLibrary::find(llvm::StringRef name, llvm::StringRef version) const {
  const uint32_t hash = llvm::object::hashGnu(name);
  // The lowest bit of a hash marks the end of its bucket.
  for (uint32_t index = buckets_[hash % buckets_.size()]; index != 0 && index - firstHashed_ < hashes_.size();
       ++index) {
    const uint32_t listed = hashes_[index - firstHashed_];
    if ((listed | 1) == (hash | 1)) {
      const Entry entry = entryAt(index);
      const bool isDefault = versionIndices_.empty() || (versionIndices_[index] & VERSYM_HIDDEN) == 0;
      if (entry.name == name && entry.symbol->isDefined() && entry.symbol->isExternal() &&
          (version.empty() ? isDefault : entry.version == version))
        return entry;
    }
    if ((listed & 1) != 0) break;
  }
  return std::nullopt;
}

void SharedLibrary::forEachUndefined(llvm::function_ref<void(const Entry&)> visit) const {
  for (uint32_t index = 0; index < symbols_.size() - hashes_.size(); ++index)
    if (symbols_[index].isUndefined() && symbols_[index].isExternal()) visit(entryAt(index));
}

} // namespace trefoil::quick
