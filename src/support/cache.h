#pragma once

// Results that are kept from one run to the next, under the Digest of all that decides them. Whatever goes
// wrong with it, an entry is merely not found or not kept.

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Error.h>

#include <optional>
#include <string>

namespace trefoil {

class Cache {
public:
  static constexpr uint64_t DefaultLimit = uint64_t{1} << 30;

  /// In $XDG_CACHE_HOME or ~/.cache. Empty if the user has neither.
  static std::string usualFolder();

  /// With an empty `folder` it keeps nothing. `limit` is in bytes.
  Cache(std::string folder, uint64_t limit);

  /// False too if others than the user could have written there.
  bool isUsable() const { return isUsable_; }

  // Any number of threads and processes may do these at once.
  std::optional<llvm::SmallString<0>> find(llvm::StringRef key) const;
  void keep(llvm::StringRef key, llvm::StringRef bytes) const;

  struct Usage {
    size_t entries = 0;
    uint64_t bytes = 0;
  };
  Usage usage() const;
  llvm::Error clear() const;

private:
  std::string shelfFor(char digit) const { return folder_ + '/' + digit; }
  void trim(const std::string& shelf) const;

  const std::string folder_;
  const uint64_t shelfLimit_;
  const bool isUsable_;
};

} // namespace trefoil
