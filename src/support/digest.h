#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>

namespace trefoil {

/// A name for a sequence of texts that no other sequence has.
class Digest {
public:
  Digest& add(llvm::StringRef text) {
    const uint64_t size = text.size();
    hasher_.update({reinterpret_cast<const uint8_t*>(&size), sizeof size});
    hasher_.update(text);
    return *this;
  }

  /// In hexadecimal.
  std::string name() const { return llvm::toHex(llvm::BLAKE3(hasher_).final<20>(), /*LowerCase=*/true); }

private:
  llvm::BLAKE3 hasher_;
};

} // namespace trefoil
