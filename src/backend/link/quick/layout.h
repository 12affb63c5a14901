#pragma once

#include "backend/link/quick/program.h"

#include <llvm/ADT/StringMap.h>

namespace trefoil::quick {

inline constexpr uint64_t PageSize = 4096;
/// Within this, 32 bits reach from anywhere to anywhere.
inline constexpr uint64_t LargestImage = INT32_MAX;

struct OutputSection {
  /// In the order of the file.
  enum class Place : uint8_t {
    Loader,
    Notes,
    Constants,
    Code,
    ThreadData,
    ThreadZeros,
    Relocated, ///< Like the two before it, read-only once the program is loaded.
    Data,
    Zeros,
    NotLoaded,
  };

  llvm::StringRef name;
  uint32_t type = llvm::ELF::SHT_PROGBITS;
  uint64_t flags = 0;
  uint64_t alignment = 1;
  uint64_t size = 0;
  uint64_t entrySize = 0;
  const OutputSection* linked = nullptr;
  uint32_t info = 0;
  std::vector<Chunk*> chunks;
  bool isSetOnlyAtStart = false;

  uint64_t address = 0; ///< What is loaded has its address as its offset in the file.
  uint64_t fileOffset = 0;
  uint32_t index = 0;

  Place place() const;
  uint64_t end() const { return address + size; }
  template <typename T> T* in(char* image) const { return reinterpret_cast<T*>(image + fileOffset); }
};

/// For `.text.main`, `.text`.
llvm::StringRef outputNameOf(llvm::StringRef section);

/// Where everything goes.
class Layout {
public:
  /// Gives each chunk that is kept its section, and its offset in that.
  [[nodiscard]] bool gather(Program& program);
  /// A section that the linker fills.
  OutputSection& add(OutputSection section);
  OutputSection* find(llvm::StringRef name) const { return byName_.lookup(name); }
  /// Sorts the sections, and gives them their addresses and offsets. Returns where the last ends in the file.
  uint64_t place(uint64_t headersSize);

  static uint64_t addressOf(const Chunk& chunk) { return chunk.output->address + chunk.offset; }
  /// For a symbol that is defined here, in something that is kept.
  static uint64_t addressOf(const Symbol& symbol);
  /// What a table of symbols says of such a one, but for its name.
  Elf::Sym entryFor(const Symbol& symbol) const;

  std::vector<OutputSection*> sections;
  /// The model of each thread's variables.
  struct {
    uint64_t start = 0;
    uint64_t size = 0;
    uint64_t alignment = 1;
  } threadBlock;

private:
  bool assign(Chunk& chunk);

  std::deque<OutputSection> storage_;
  llvm::StringMap<OutputSection*> byName_;
};

} // namespace trefoil::quick
