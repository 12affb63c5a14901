#include "support/arena.h"

#include <llvm/Support/Alignment.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MemAlloc.h>

#include <algorithm>
#include <atomic>
#include <sys/mman.h>

namespace trefoil {

#if LLVM_ADDRESS_SANITIZER_BUILD

// AddressSanitizer sees an overrun, or a use after the arena's end, only if each object is a heap block.
Arena::~Arena() {
  for (llvm::MutableArrayRef<char> slab : slabs_) std::free(slab.data());
}

void* Arena::allocateInNewSlab(size_t size) {
  char* start = slabs_.emplace_back(static_cast<char*>(llvm::safe_calloc(size, 1)), size).data();
  next_ = end_ = start + size;
  return start;
}

#else

namespace {

constexpr size_t SmallSlabSize = size_t{128} << 10;
constexpr size_t SmallSlabCount = 2;
constexpr size_t HugePageSize = size_t{2} << 20;

llvm::MutableArrayRef<char> mapMemory(size_t size, int flags) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  if (memory == MAP_FAILED) llvm::report_bad_alloc_error("out of memory");
  return {static_cast<char*>(memory), size};
}

/// Small slabs that earlier arenas have left. Getting their pages from the system and giving them back would
/// be a third of a small compilation in libtrefoil.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): like the heap, it is the process's.
constinit std::atomic<char*> spareSlabs[8];

llvm::MutableArrayRef<char> takeSmallSlab() {
  for (std::atomic<char*>& place : spareSlabs)
    if (char* slab = place.exchange(nullptr))
      return {static_cast<char*>(std::memset(slab, 0, SmallSlabSize)), SmallSlabSize};
  return mapMemory(SmallSlabSize, MAP_POPULATE);
}

bool keepAsSpare(llvm::MutableArrayRef<char> slab) {
  return slab.size() == SmallSlabSize && std::ranges::any_of(spareSlabs, [&](std::atomic<char*>& place) {
           char* empty = nullptr;
           return place.compare_exchange_strong(empty, slab.data());
         });
}

} // namespace

Arena::~Arena() {
  for (llvm::MutableArrayRef<char> slab : slabs_)
    if (!keepAsSpare(slab)) munmap(slab.data(), slab.size());
}

void* Arena::allocateInNewSlab(size_t size) {
  char* start = nullptr;
  if (slabs_.size() < SmallSlabCount && size <= SmallSlabSize) {
    start = slabs_.emplace_back(takeSmallSlab()).data();
    end_ = start + SmallSlabSize;
  } else {
    // Untouched pages cost nothing, so be generous: the tail of a slab is wasted less often.
    const size_t usable = llvm::alignTo(size, HugePageSize) + 8 * HugePageSize;
    start = slabs_.emplace_back(mapMemory(usable + HugePageSize, 0)).data();
    start += llvm::offsetToAlignedAddr(start, llvm::Align(HugePageSize));
    end_ = start + usable;
    madvise(start, usable, MADV_HUGEPAGE);
  }
  next_ = start + size;
  return start;
}

#endif

void Arena::rewind(char* position) {
  if (position && std::less_equal()(slabs_.back().data(), position) && std::less_equal()(position, next_))
    std::fill(position, std::exchange(next_, position), 0);
}

llvm::StringRef Arena::copyText(llvm::StringRef text) {
  char* copy = makeArray<char>(text.size() + Padding).data();
  std::ranges::copy(text, copy);
  return {copy, text.size()};
}

} // namespace trefoil
