#pragma once

// A 64-bit little-endian ELF object, as it is being put together.

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Support/Alignment.h>

#include <deque>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace trefoil::elf {

/// With emulated thread-locals, these make the names of a variable's record and of its first value.
inline constexpr llvm::StringLiteral EmulatedPrefix = "__emutls_v.", EmulatedValuePrefix = "__emutls_t.";

enum class SymbolId : uint32_t { None = UINT32_MAX };

struct Fixup {
  uint64_t offset;
  int64_t addend;
  SymbolId symbol;
  uint32_t type; ///< One of the machine's relocations.
};

struct Section;

/// Sections of one name and one kind are one section.
struct SectionKind {
  uint32_t type;
  uint64_t flags;
  const Section* owner = nullptr; ///< For SHF_LINK_ORDER.
  uint64_t entrySize = 0;

  bool operator==(const SectionKind&) const = default;
};

struct Section : SectionKind {
  std::string name;
  uint32_t index;                  ///< Set when the object is written.
  SymbolId start = SymbolId::None; ///< Its own symbol.
  llvm::Align alignment;
  llvm::SmallVector<char, 0> bytes;
  uint64_t zeroCount = 0; ///< The size, for SHT_NOBITS.
  std::vector<Fixup> fixups;

  uint64_t size() const { return type == llvm::ELF::SHT_NOBITS ? zeroCount : bytes.size(); }
  /// Adds zeros, and returns where they start.
  uint64_t grow(uint64_t count, llvm::Align boundary = {});
  /// Takes back all that was added since it had this size.
  void truncate(uint64_t newSize);
  void appendBytes(std::initializer_list<uint8_t> more) { bytes.append(more.begin(), more.end()); }
  /// With a zero byte at its end.
  void appendText(llvm::StringRef text);
  void appendSection(const Section& other);
  template <typename T> void append(T value) {
    const auto* first = reinterpret_cast<const char*>(&value);
    bytes.append(first, first + sizeof value);
  }
};

struct Symbol {
  llvm::StringRef name; ///< Empty for one that stays out of the table.
  const Section* section = nullptr;
  uint64_t value = 0; ///< The alignment, if it is common.
  uint64_t size = 0;
  uint8_t binding = llvm::ELF::STB_LOCAL;
  uint8_t type = llvm::ELF::STT_NOTYPE;
  uint8_t visibility = llvm::ELF::STV_DEFAULT;
  bool isCommon = false;
  bool isAbsolute = false;
  bool isFinal = true; ///< No other definition can take its place.

  bool isDefined() const { return section || isCommon || isAbsolute; }
};

/// Sections that the linker keeps or drops together.
struct Group {
  SymbolId signature;
  uint32_t flags;
  std::vector<const Section*> members;
};

class ObjectFile {
public:
  explicit ObjectFile(llvm::StringRef sourceName);

  uint16_t machine = llvm::ELF::EM_X86_64;
  uint8_t system = llvm::ELF::ELFOSABI_NONE;
  std::vector<Group> groups;

  Section& section(llvm::StringRef name, const SectionKind& kind);
  /// One that `section` will not give out again.
  Section& addSection(llvm::StringRef name, const SectionKind& kind);
  SymbolId add(const Symbol& symbol);
  Symbol& operator[](SymbolId id) { return symbols_[static_cast<uint32_t>(id)]; }
  llvm::MutableArrayRef<Symbol> symbols() { return symbols_; }

  /// Makes x86-64 fixups of final symbols relative to their sections, and carries out those that need no
  /// linker.
  void settle();
  void write(llvm::raw_ostream& out);

private:
  std::deque<Section> sections_;
  llvm::StringMap<llvm::SmallVector<Section*, 1>> sectionsByName_;
  std::vector<Symbol> symbols_;
};

} // namespace trefoil::elf
