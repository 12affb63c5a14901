#pragma once

#include "support/arena.h"
#include "support/location.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ErrorOr.h>
#include <llvm/Support/FileSystem/UniqueID.h>

#include <deque>
#include <vector>

namespace trefoil {

/// The bytes of a file, without a byte-order mark and followed by Arena::Padding zeros.
struct SourceText {
  llvm::StringRef path;
  llvm::StringRef bytes;
  llvm::sys::fs::UniqueID identity{0, 0}; ///< Tells when two paths name one file.
  uint32_t firstLine = 1;                 ///< An input at a prompt continues the count of the earlier ones.
};

/// One reading of a text. A header that is included twice is two SourceFiles with one SourceText.
class SourceFile : public SourceText {
public:
  Location start;
  Location includedFrom;
  bool isSystem = false;

  Location locationOf(const char* byte) const { return start + (byte - bytes.data()); }

private:
  friend class SourceManager;

  /// Where the line stood at a multiple of CheckpointInterval bytes.
  struct Checkpoint {
    uint32_t newlines;
    uint32_t lineStart;
  };
  /// The effect of a #line directive, from `offset` on.
  struct Renumbering {
    uint32_t offset;
    int64_t lineShift;
    llvm::StringRef path;
    bool isSystem;
  };
  std::vector<Checkpoint> checkpoints_;
  std::vector<Renumbering> renumberings_;
};

/// A place as users count it: lines and byte columns from 1, after #line directives.
struct Position {
  const SourceFile* file = nullptr;
  llvm::StringRef path;
  uint32_t line = 0;
  uint32_t column = 0;
  bool isSystem = false;
};

/// One use of a macro. Its locations mirror the bytes of the macro's body.
struct Expansion {
  Location start;
  Location body;
  Location use;
  uint32_t nameLength;
};

/// Owns the text of one compilation and gives each byte a Location.
class SourceManager {
public:
  static constexpr size_t MaxTotalBytes = Location::FirstInMacro - 1;

  /// Reads a file, a pipe or a device; "-" is standard input.
  llvm::ErrorOr<SourceText> read(llvm::StringRef path);
  SourceText copy(llvm::StringRef name, llvm::StringRef bytes);

  /// Null once the compilation has read MaxTotalBytes.
  SourceFile* enter(const SourceText& text, Location includedFrom = {}, bool isSystem = false);
  /// Takes back the latest `enter`, if that made `file`, whose locations must no longer be in use.
  void forget(const SourceFile& file);

  /// Returns what to add to a location in `body` to get its place in this expansion. If locations run out
  /// that is 0, and the tokens keep their place in the definition.
  uint32_t addExpansion(SourceRange body, Location use, uint32_t nameLength) {
    const uint32_t size = body.end.raw - body.begin.raw + 1;
    if (LLVM_UNLIKELY(size > UINT32_MAX - nextInMacro_)) return 0;
    if (expansionCount_ % ExpansionsPerChunk == 0)
      expansions_.push_back(arena_.makeArray<Expansion>(ExpansionsPerChunk).data());
    expansions_.back()[expansionCount_++ % ExpansionsPerChunk] = {
        {nextInMacro_}, body.begin, use, nameLength};
    return std::exchange(nextInMacro_, nextInMacro_ + size) - body.begin.raw;
  }

  /// Makes the line that begins at `from` count as `line` of `path`.
  void renumber(Location from, uint32_t line, llvm::StringRef path, bool isSystem);

  const Expansion& expansionOf(Location inMacro) const;
  /// Where the text was written: for a macro's token, in the definition.
  Location spellingOf(Location location) const;
  /// Where the text took effect: for a macro's token, the outermost use.
  Location useOf(Location location) const;
  Position positionOf(Location location);
  bool isInSystemHeader(Location location);
  /// The file's text from `location`, which must not be in a macro, to its end.
  llvm::StringRef textFrom(Location location);

  /// Records something that a front end has learnt from outside without `read`, such as the date.
  void dependOn(llvm::StringRef fact) { observations_.push_back(arena_.copyText(fact)); }
  /// The paths and texts that were read, and those facts. With the options, they decide the result.
  llvm::ArrayRef<llvm::StringRef> observations() const { return observations_; }

  const std::deque<SourceFile>& files() const { return files_; }
  Arena& arena() { return arena_; }

private:
  static constexpr size_t ExpansionsPerChunk = 1024;

  SourceFile& fileOf(Location inFile);
  static SourceFile::Checkpoint lineAt(SourceFile& file, uint32_t offset);
  static const SourceFile::Renumbering* renumberingAt(const SourceFile& file, uint32_t offset);

  Arena arena_;
  std::deque<SourceFile> files_;
  std::vector<llvm::StringRef> observations_;
  SourceFile* lastFound_ = nullptr;
  std::vector<Expansion*> expansions_;
  size_t expansionCount_ = 0;
  uint32_t nextInFile_ = 1;
  uint32_t nextInMacro_ = Location::FirstInMacro;
};

} // namespace trefoil
