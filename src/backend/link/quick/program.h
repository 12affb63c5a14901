#pragma once

// What the inputs of a link hold.

#include "backend/link/quick/shared_library.h"

#include <llvm/ADT/CachedHashString.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/MemoryBuffer.h>

#include <deque>

namespace trefoil::quick {

inline constexpr llvm::StringLiteral EntryName = "_start";

struct Object;
struct OutputSection;

/// What is kept or dropped as one: a section of an object, or one record of its unwind table.
struct Chunk {
  const Object* object = nullptr;
  const Elf::Shdr* header = nullptr; ///< Null for a section that is not for the program.
  llvm::StringRef name;
  llvm::ArrayRef<Elf::Rela> relocations;
  uint64_t start = 0; ///< Within its section.
  uint64_t size = 0;

  Chunk* owner = nullptr; ///< The code that it describes. It is kept just if that is.
  Chunk* firstOwned = nullptr;
  Chunk* nextOwned = nullptr;
  Chunk* commonRecord = nullptr; ///< What the unwind record of a function shares with others.

  OutputSection* output = nullptr;
  uint64_t offset = 0;      ///< Within that.
  bool isDuplicate = false; ///< An earlier object has its group.
  bool isKept = false;

  bool has(uint64_t flag) const { return (header->sh_flags & flag) != 0; }
  bool isUnwindRecord() const { return name == ".eh_frame"; }
  llvm::StringRef bytes() const;
  void belongTo(Chunk& code) {
    owner = &code;
    nextOwned = std::exchange(code.firstOwned, this);
  }
};

struct Symbol {
  static constexpr uint32_t NoSlot = UINT32_MAX;

  llvm::StringRef name;
  const Elf::Sym* definition = nullptr;   ///< In an object.
  Chunk* chunk = nullptr;                 ///< Null for an absolute value.
  const SharedLibrary* library = nullptr; ///< The first that defines it.
  const OutputSection* bounded = nullptr; ///< The section that it is the `__start_` or the `__stop_` of.

  uint32_t slot = NoSlot; ///< In the global offset table.
  uint32_t stub = NoSlot;
  uint32_t dynamicIndex = 0;
  uint8_t visibility = llvm::ELF::STV_DEFAULT;
  bool isReferenced = false; ///< By an object.
  bool isRequired = false;   ///< By an object, and not weakly.
  bool isRequiredByLibrary = false;
  bool isExported = false;

  bool isDefinedHere() const { return definition || bounded; }
  bool isDefined() const { return isDefinedHere() || library; }
  bool isHidden() const {
    return visibility == llvm::ELF::STV_HIDDEN || visibility == llvm::ELF::STV_INTERNAL;
  }
};

struct Object {
  llvm::StringRef bytes;
  llvm::MutableArrayRef<Chunk> sections;
  std::deque<Chunk> unwindRecords;
  llvm::MutableArrayRef<Symbol> locals;
  llvm::MutableArrayRef<Symbol*> symbols; ///< By their numbers in the object.

  Symbol& targetOf(const Elf::Rela& relocation) const {
    return *symbols[relocation.getSymbol(/*isMips64EL=*/false)];
  }
};

inline llvm::StringRef Chunk::bytes() const {
  return header->sh_type == llvm::ELF::SHT_NOBITS ? ""
                                                  : object->bytes.substr(header->sh_offset + start, size);
}

struct Program {
  std::string loader;
  bool dropsUnused = false;  ///< --gc-sections
  bool bindsAtStart = false; ///< -z now
  bool exportsAll = false;
  bool isStripped = false;

  std::deque<Object> objects;
  size_t objectsWithProperties = 0; ///< Such as a guard on the control flow.
  std::deque<SharedLibrary> libraries;
  std::vector<const SharedLibrary*> neededLibraries;
  std::vector<Symbol*> globals;
  llvm::DenseSet<llvm::CachedHashStringRef> groups;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;

  Symbol* find(llvm::StringRef name) const { return byName_.lookup(llvm::CachedHashStringRef(name)); }

  Symbol& global(llvm::StringRef name) {
    Symbol*& symbol = byName_[llvm::CachedHashStringRef(name)];
    if (!symbol) symbol = globals.emplace_back(new (memory_) Symbol{name});
    return *symbol;
  }

  template <typename T> llvm::MutableArrayRef<T> allocate(size_t count) {
    T* first = memory_.Allocate<T>(count);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  template <typename Visit> void forEachChunk(Visit visit) {
    for (Object& object : objects) {
      for (Chunk& section : object.sections)
        if (section.header && !section.isDuplicate && !section.isUnwindRecord()) visit(section);
      llvm::for_each(object.unwindRecords, visit);
    }
  }

private:
  llvm::BumpPtrAllocator memory_;
  llvm::DenseMap<llvm::CachedHashStringRef, Symbol*> byName_;
};

} // namespace trefoil::quick
