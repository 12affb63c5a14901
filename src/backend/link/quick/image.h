#pragma once

#include "backend/link/quick/layout.h"

namespace trefoil::quick {

/// The file itself: its headers, its table of symbols and its build ID.
class Image {
public:
  Image(const Program& program, Layout& layout) : program_(program), layout_(layout) {}

  /// Adds the last sections, places them all, and makes room for them.
  [[nodiscard]] bool arrange();
  char* bytes() { return buffer_->getBufferStart(); }
  /// To be called once all else is written.
  std::unique_ptr<llvm::MemoryBuffer> finish();

private:
  void listSymbols();
  void writeSymbols();
  std::vector<llvm::ELF::Elf64_Phdr> segments() const;
  void writeHeaders();
  void writeBuildId();

  const Program& program_;
  Layout& layout_;
  std::vector<const Symbol*> symbols_; ///< The locals come first.
  uint64_t sectionHeadersOffset_ = 0;
  std::unique_ptr<llvm::WritableMemoryBuffer> buffer_;
};

} // namespace trefoil::quick
