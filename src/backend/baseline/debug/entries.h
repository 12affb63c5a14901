#pragma once

// Writes the entries of .debug_info, in DWARF 4, with the abbreviations that they turn out to need.

#include "backend/baseline/elf_names.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/BinaryFormat/Dwarf.h>

namespace llvm {
class DINode;
} // namespace llvm

namespace trefoil::baseline {

inline constexpr uint16_t DwarfVersion = 4;

void appendUnsigned(llvm::SmallVectorImpl<char>& bytes, uint64_t number);
void appendSigned(llvm::SmallVectorImpl<char>& bytes, int64_t number);
/// The address of a symbol, or with a size of 4 an offset into a section.
void appendAddress(Section& section, SymbolId symbol, int64_t addend, unsigned size = 8);

class Entries {
public:
  using Attribute = llvm::dwarf::Attribute;

  explicit Entries(ObjectFile& object);

  /// Its attributes follow, and then any children up to `endChildren`. Other entries may refer to `node`.
  void begin(llvm::dwarf::Tag tag, bool hasChildren, const llvm::DINode* node = nullptr);
  void endChildren();

  /// These three leave out what is empty, false or null.
  void text(Attribute attribute, llvm::StringRef value);
  void flag(Attribute attribute, bool value);
  void reference(Attribute attribute, const llvm::DINode* node);
  void number(Attribute attribute, uint64_t value);
  void signedNumber(Attribute attribute, int64_t value);
  void address(Attribute attribute, SymbolId symbol, int64_t addend);
  /// Returns a handle by which the offset can be changed.
  size_t offsetInto(Attribute attribute, const Section& section, uint64_t offset);
  void setOffset(size_t handle, uint64_t offset) {
    info_.fixups[handle].addend = static_cast<int64_t>(offset);
  }
  void expression(Attribute attribute, llvm::StringRef operations);
  void locationOf(SymbolId variable, bool isThreadLocal);

  bool has(const llvm::DINode* node) const { return offsets_.contains(node); }
  /// One that has been referred to and has no entry yet, or null.
  const llvm::DINode* nextMissing();
  void finish();

private:
  void declare(Attribute attribute, llvm::dwarf::Form form);
  void endEntry();

  Section& info_;
  Section& abbreviations_;
  llvm::SmallString<32> shape_; ///< The abbreviation of the entry that is being written.
  uint64_t entryStart_ = 0;
  llvm::StringMap<unsigned> codes_;
  llvm::DenseMap<const llvm::DINode*, uint32_t> offsets_;
  std::vector<std::pair<uint64_t, const llvm::DINode*>> references_;
  size_t checkedCount_ = 0;
};

} // namespace trefoil::baseline
