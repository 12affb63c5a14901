#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Object/ELF.h>

namespace trefoil::quick {

using Elf = llvm::object::ELF64LE;
using ElfFile = llvm::object::ELF64LEFile;

/// Only a 64-bit little-endian file for x86-64 will do.
std::optional<ElfFile> openElf(llvm::StringRef bytes);

/// Names are looked up in the library's own hash table, so one with thousands costs no more than one with
/// few.
class SharedLibrary {
public:
  struct Entry {
    const Elf::Sym* symbol;
    llvm::StringRef name;
    llvm::StringRef version; ///< Empty if it has none.
  };

  [[nodiscard]] bool read(llvm::StringRef bytes);

  /// The definition of that version, or without one, of the default version.
  std::optional<Entry> find(llvm::StringRef name, llvm::StringRef version = "") const;
  void forEachUndefined(llvm::function_ref<void(const Entry&)> visit) const;

  llvm::StringRef soname;
  llvm::SmallVector<llvm::StringRef> dependencies;
  /// The names whose use a linker is to warn of, such as `gets`.
  llvm::SmallVector<llvm::StringRef, 0> discouraged;

private:
  bool readSection(const ElfFile& file, const Elf::Shdr& header);
  bool readHashTable(llvm::ArrayRef<Elf::Word> words);
  bool readDefinedVersions(llvm::ArrayRef<uint8_t> bytes);
  bool readNeededVersions(llvm::ArrayRef<uint8_t> bytes);
  void nameVersion(uint16_t index, uint32_t nameOffset);
  llvm::StringRef textAt(uint64_t offset) const { return offset < text_.size() ? text_.data() + offset : ""; }
  Entry entryAt(uint32_t index) const;

  llvm::StringRef text_;
  llvm::ArrayRef<Elf::Sym> symbols_;
  llvm::ArrayRef<Elf::Half> versionIndices_;
  llvm::SmallVector<llvm::StringRef, 0> versions_;
  uint32_t firstHashed_ = 0;
  llvm::ArrayRef<Elf::Word> buckets_;
  llvm::ArrayRef<Elf::Word> hashes_;
};

} // namespace trefoil::quick
