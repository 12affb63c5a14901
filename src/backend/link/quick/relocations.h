#pragma once

#include "backend/link/quick/stubs.h"

namespace trefoil::quick {

/// Carries out the relocations of the x86-64 psABI, and makes what they go through: the global offset table,
/// stubs for the functions of libraries, and the relocations that are left to the loader.
class Relocator {
public:
  Relocator(Layout& layout, bool bindsAtStart) : layout_(layout), bindsAtStart_(bindsAtStart) {}

  /// Adds those sections to the layout.
  [[nodiscard]] bool plan();
  /// Copies the chunks into the image as well. The imports must have their numbers.
  [[nodiscard]] bool apply(char* image);

  std::vector<Symbol*> imports;
  OutputSection* loaderRelocations = nullptr;
  Stubs stubs;

private:
  enum class Action : uint8_t;
  /// One word of the global offset table.
  struct Slot {
    enum class Holds : uint8_t { Address, ThreadOffset, Module, BlockOffset, Zero } holds;
    const Symbol* symbol;
  };

  static Action actionFor(const Chunk& chunk, const Elf::Rela& relocation, const Symbol& symbol);
  bool plan(const Chunk& chunk, const Elf::Rela& relocation);
  void import(Symbol& symbol);
  void needSlot(Symbol& symbol);
  void needThreadSlots(const Symbol* symbol, std::initializer_list<Slot::Holds> slots);

  bool apply(const Chunk& chunk, const Elf::Rela& relocation, char* field);
  uint64_t addressWord(const Symbol& symbol, int64_t addend, uint64_t place, uint32_t type);
  uint64_t valueOf(const Slot& slot, uint64_t place);
  uint64_t addressOfSlot(uint32_t slot) const { return table_->address + 8 * uint64_t{slot}; }
  uint64_t threadSlotAddress(const Symbol* symbol, Slot::Holds first) const;
  uint64_t blockOffsetOf(const Symbol& symbol) const;
  uint64_t threadOffsetOf(const Symbol& symbol) const;

  Layout& layout_;
  const bool bindsAtStart_;
  std::vector<Slot> slots_;
  llvm::DenseMap<std::pair<const Symbol*, uint8_t>, uint32_t> threadSlots_;
  size_t loaderRelocationCount_ = 0;
  OutputSection* table_ = nullptr;
  llvm::ELF::Elf64_Rela* nextForLoader_ = nullptr;
};

} // namespace trefoil::quick
