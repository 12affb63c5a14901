#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Compiler.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace trefoil {

/// A bump allocator whose memory starts out zeroed and is freed all at once. Destructors never run.
///
/// It maps its own slabs instead of using llvm::BumpPtrAllocator because page faults are a large share of a
/// short compilation: the first slabs are faulted in with one call, and later ones ask for huge pages.
class Arena {
public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(size_t size, size_t alignment) {
    char* start = next_ + (-reinterpret_cast<uintptr_t>(next_) & (alignment - 1));
    if (LLVM_UNLIKELY(static_cast<ptrdiff_t>(size) > end_ - start)) return allocateInNewSlab(size);
    next_ = start + size;
    return start;
  }

  template <typename T, typename... Args> T* make(Args&&... args) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T), alignof(T))) T{std::forward<Args>(args)...};
  }

  /// Zeroed room for `count` values.
  template <typename T> llvm::MutableArrayRef<T> makeArray(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    return {static_cast<T*>(allocate(sizeof(T[1]) * count, alignof(T))), count};
  }

  template <typename Range> auto copy(const Range& values) {
    auto result = makeArray<typename Range::value_type>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), result.begin());
    return result;
  }

  /// The copy is followed by `Padding` zero bytes, so a scanner may read it a vector at a time.
  llvm::StringRef copyText(llvm::StringRef text);

  char* position() const { return next_; }
  /// Takes back what was allocated since `position`, unless that took a new slab.
  void rewind(char* position);

  static constexpr size_t Padding = 32;

private:
  void* allocateInNewSlab(size_t size);

  char* next_ = nullptr;
  char* end_ = nullptr;
  llvm::SmallVector<llvm::MutableArrayRef<char>, 8> slabs_;
};

} // namespace trefoil
