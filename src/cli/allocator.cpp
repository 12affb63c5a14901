// The executable's operator new. LLVM makes and drops millions of small objects, on which glibc's malloc
// spends a tenth of an optimised build. Here each size has a free list for each thread, refilled from one
// range of huge pages. The largest objects, and a program under `run`, use malloc as ever.

#include "support/address_space.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <new>
#include <sys/mman.h>
#include <utility>

namespace {

constexpr size_t Granule = 16;
constexpr size_t MaxEvenSize = 1024;
constexpr size_t MaxPooledSize = size_t{1} << 20;
constexpr size_t SpanSize = size_t{16} << 10;
constexpr size_t HugePageSize = size_t{2} << 20;
constexpr size_t RangeSize = size_t{8} << 30;
/// Away from where the system would put it: between the C library and the JIT's code, which must stay close.
constexpr uintptr_t PreferredAddress = uintptr_t{1} << 44;

constexpr unsigned EvenClasses = MaxEvenSize / Granule;
constexpr unsigned ClassesPerDoubling = 4;

/// Sizes are rounded up to a class: in even steps up to MaxEvenSize, then in steps that grow with them.
constexpr unsigned classOf(size_t size) {
  const size_t last = std::max<size_t>(size, 1) - 1;
  if (size <= MaxEvenSize) return last / Granule;
  const unsigned doublings = std::bit_width(last / MaxEvenSize) - 1;
  const size_t base = MaxEvenSize << doublings;
  return EvenClasses + doublings * ClassesPerDoubling +
         ((last - base) >> doublings) / (MaxEvenSize / ClassesPerDoubling);
}

constexpr size_t sizeOf(unsigned sizeClass) {
  if (sizeClass < EvenClasses) return (sizeClass + 1) * Granule;
  const size_t base = MaxEvenSize << (sizeClass - EvenClasses) / ClassesPerDoubling;
  return base + base / ClassesPerDoubling * ((sizeClass - EvenClasses) % ClassesPerDoubling + 1);
}

constexpr unsigned ClassCount = classOf(MaxPooledSize) + 1;
static_assert(std::ranges::all_of(std::array<size_t, 5>{1, MaxEvenSize, MaxEvenSize + 1, 5000, MaxPooledSize},
                                  [](size_t size) {
                                    return size <= sizeOf(classOf(size)) &&
                                           classOf(sizeOf(classOf(size)) + 1) == classOf(size) + 1;
                                  }));

/// Address space, handed out in spans that each hold blocks of one class. Spans are never given back.
class SpanPool {
public:
  bool owns(const void* block) const { return offsetOf(block) < size_; }
  unsigned classAt(const void* block) const { return classes_[offsetOf(block) / SpanSize]; }

  /// Null when the range is used up, or could not be reserved.
  char* take(size_t size, unsigned sizeClass) {
    [[maybe_unused]] static const bool Reserved = reserve();
    const size_t offset = used_.fetch_add(size, std::memory_order_relaxed);
    if (offset + size > size_) return nullptr;
    classes_[offset / SpanSize] = sizeClass;
    return start_ + offset;
  }

private:
  size_t offsetOf(const void* block) const {
    return reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(start_);
  }

  bool reserve() {
    if (trefoil::affordableReservation(RangeSize, /*partsOfLimit=*/8) < RangeSize) return false;
    void* range = mmap(reinterpret_cast<void*>(PreferredAddress), RangeSize + HugePageSize,
                       PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED) return false;
    start_ = reinterpret_cast<char*>(llvm::alignTo(reinterpret_cast<uintptr_t>(range), HugePageSize));
    size_ = RangeSize;
    madvise(start_, size_, MADV_HUGEPAGE);
    return true;
  }

  char* start_ = nullptr;
  size_t size_ = 0;
  std::atomic<size_t> used_ = 0;
  /// Set for the first SpanSize bytes of each span. A longer span is a single block.
  uint8_t classes_[RangeSize / SpanSize] = {};
};

struct FreeBlock {
  FreeBlock* next;
};

/// One thread's supply of blocks of one size. A block joins the list of whichever thread frees it.
struct Supply {
  FreeBlock* freed = nullptr;
  char* fresh = nullptr;
  char* freshEnd = nullptr;
};

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): the heap belongs to the process.
constinit SpanPool pool;
constinit thread_local Supply supplies[ClassCount];
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

LLVM_ATTRIBUTE_NOINLINE void* allocateFromSystem(size_t size, size_t alignment) {
  void* block = nullptr;
  if (posix_memalign(&block, std::max(alignment, Granule), size) != 0)
    llvm::report_bad_alloc_error("out of memory");
  return block;
}

LLVM_ATTRIBUTE_NOINLINE void* allocateFromNewSpan(unsigned sizeClass) {
  const size_t size = sizeOf(sizeClass);
  const size_t spanSize = llvm::alignTo(size, SpanSize);
  char* span = pool.take(spanSize, sizeClass);
  if (!span) return allocateFromSystem(size, Granule);
  supplies[sizeClass].fresh = span + size;
  supplies[sizeClass].freshEnd = span + spanSize / size * size;
  return span;
}

void* allocate(size_t size, size_t alignment) {
  if (size > MaxPooledSize || alignment > Granule) return allocateFromSystem(size, alignment);
  const unsigned sizeClass = classOf(size);
  Supply& supply = supplies[sizeClass];
  if (supply.freed) return std::exchange(supply.freed, supply.freed->next);
  if (supply.fresh == supply.freshEnd) return allocateFromNewSpan(sizeClass);
  return std::exchange(supply.fresh, supply.fresh + sizeOf(sizeClass));
}

void release(void* block) {
  if (!pool.owns(block)) return std::free(block);
  Supply& supply = supplies[pool.classAt(block)];
  supply.freed = new (block) FreeBlock{supply.freed};
}

} // namespace

// The standard library's other forms call these.
void* operator new(size_t size) { return allocate(size, Granule); }
void* operator new(size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<size_t>(alignment));
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release(block);
}
