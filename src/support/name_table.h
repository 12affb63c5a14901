#pragma once

#include "support/arena.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Endian.h>

#include <cstdint>
#include <cstring>

namespace trefoil {

/// Interns names, so that each is hashed once and compared by address afterwards. `Meaning` is what a
/// language keeps with a name, such as its macro and its current declaration.
template <typename Meaning> class NameTable {
public:
  struct Entry : Meaning {
    uint32_t length = 0;
    uint32_t hash = 0;
    Entry* nextInBucket = nullptr;

    // The text follows the entry, filled up to whole words with zeros.
    llvm::StringRef text() const { return {reinterpret_cast<const char*>(this + 1), length}; }
  };

  explicit NameTable(Arena& arena) : arena_(arena), buckets_(arena.makeArray<Entry*>(InitialBuckets)) {}

  Entry* intern(llvm::StringRef text) {
    llvm::SmallVector<char, 64> padded(text.begin(), text.end());
    padded.append(WordSize, 0);
    return internPadded(padded.data(), text.size());
  }

  /// The fast way in, for text that is followed by at least a word of readable bytes.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Entry* internPadded(const char* text, size_t length) {
    const size_t whole = length & ~(WordSize - 1);
    const uint64_t tail = word(text + whole) & ((uint64_t{1} << (length % WordSize * 8)) - 1);
    uint64_t state = tail * Multiplier;
    for (size_t i = 0; i < whole; i += WordSize) state = (std::rotl(state, 29) ^ word(text + i)) * Multiplier;
    const auto hash = static_cast<uint32_t>(((state ^ (state >> 32)) * Multiplier) >> 32);

    for (Entry* entry = bucketFor(hash); entry; entry = entry->nextInBucket) {
      if (entry->hash != hash || entry->length != length) continue;
      const char* candidate = entry->text().data();
      uint64_t difference = word(candidate + whole) ^ tail;
      for (size_t i = 0; i < whole; i += WordSize) difference |= word(candidate + i) ^ word(text + i);
      if (LLVM_LIKELY(difference == 0)) return entry;
    }
    return insert(text, length, hash);
  }

  template <typename Visitor> void forEach(Visitor visit) const {
    for (Entry* entry : buckets_)
      for (; entry; entry = entry->nextInBucket) visit(*entry);
  }

private:
  static constexpr size_t WordSize = 8;
  static constexpr size_t InitialBuckets = 8192;
  static constexpr uint64_t Multiplier = 0x9e3779b97f4a7c15;

  static uint64_t word(const char* text) { return llvm::support::endian::read64le(text); }
  Entry*& bucketFor(uint32_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }

  LLVM_ATTRIBUTE_NOINLINE Entry* insert(const char* text, size_t length, uint32_t hash) {
    if (++count_ > buckets_.size() / 2) grow();
    auto* entry = new (arena_.allocate(sizeof(Entry) + length + WordSize, alignof(Entry))) Entry;
    std::memcpy(reinterpret_cast<char*>(entry + 1), text, length);
    entry->length = length;
    entry->hash = hash;
    link(entry);
    return entry;
  }

  void link(Entry* entry) { entry->nextInBucket = std::exchange(bucketFor(entry->hash), entry); }

  void grow() {
    for (Entry* entry : std::exchange(buckets_, arena_.makeArray<Entry*>(buckets_.size() * 4)))
      while (entry) link(std::exchange(entry, entry->nextInBucket));
  }

  Arena& arena_;
  llvm::MutableArrayRef<Entry*> buckets_;
  size_t count_ = 0;
};

} // namespace trefoil
