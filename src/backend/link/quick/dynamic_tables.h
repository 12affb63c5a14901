#pragma once

#include "backend/link/quick/relocations.h"

#include <llvm/MC/StringTableBuilder.h>

namespace trefoil::quick {

/// What the loader reads: the libraries to load, the names to find in them with their versions, and the names
/// that they can find in the program.
class DynamicTables {
public:
  /// Numbers the imports, and adds the sections to the layout.
  DynamicTables(const Program& program, Layout& layout, Relocator& relocator);
  void write(char* image) const;

private:
  void listSymbols(llvm::ArrayRef<Symbol*> imports);
  void listVersions();
  void makeHashTable();
  std::vector<llvm::ELF::Elf64_Dyn> directory() const;
  Elf::Sym entryFor(const Symbol& symbol) const;

  const Program& program_;
  Layout& layout_;
  llvm::StringTableBuilder names_{llvm::StringTableBuilder::ELF};
  std::vector<Symbol*> symbols_{nullptr}; ///< The imports come first.
  uint32_t firstExport_ = 0;
  std::vector<uint16_t> versionIndices_;
  std::string versionNeeds_;
  uint32_t versionedLibraryCount_ = 0;
  std::vector<uint32_t> hashTable_;
};

} // namespace trefoil::quick
