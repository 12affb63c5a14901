#include "support/arena.h"

#include <llvm/Support/Alignment.h>
#include <llvm/Support/ErrorHandling.h>

#include <algorithm>
#include <sys/mman.h>

namespace trefoil {
namespace {

constexpr size_t SmallSlabSize = size_t{128} << 10;
constexpr size_t SmallSlabCount = 2;
constexpr size_t HugePageSize = size_t{2} << 20;

llvm::MutableArrayRef<char> mapMemory(size_t size, int flags) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  if (memory == MAP_FAILED) llvm::report_bad_alloc_error("out of memory");
  return {static_cast<char*>(memory), size};
}

} // namespace

Arena::~Arena() {
  for (llvm::MutableArrayRef<char> slab : slabs_) munmap(slab.data(), slab.size());
}

void* Arena::allocateInNewSlab(size_t size) {
  char* start = nullptr;
  if (slabs_.size() < SmallSlabCount && size <= SmallSlabSize) {
    start = slabs_.emplace_back(mapMemory(SmallSlabSize, MAP_POPULATE)).data();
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
