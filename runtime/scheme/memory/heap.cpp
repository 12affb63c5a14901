// The slow path of allocation, which decides when to collect.
//
// The nursery starts small enough for the cache, and grows while much of it survives. While nearly all does,
// copying would be wasted, so most nurseries are promoted unseen. The old space is collected when it has
// grown by as much as was alive in it. Nothing is collected outside the Scheme stack.

#include "scheme/memory/heap.h"

#include "scheme/control/assembly.h"
#include "scheme/control/call_records.h"
#include "scheme/control/entries.h"
#include "scheme/control/stack.h"
#include "scheme/memory/checking.h"
#include "scheme/memory/collections.h"
#include "scheme/memory/nursery.h"
#include "scheme/memory/old_space.h"
#include "scheme/memory/policy.h"
#include "scheme/memory/roots.h"

#include <cerrno>
#include <utility>

namespace trefoil::runtime {

datum::Machine trefoilMachine;

namespace {

constexpr size_t LeastNurserySize = Megabyte;
constexpr size_t GreatestNurserySize = 16 * Megabyte;
/// The nursery grows or shrinks when the work of a collection is more or less than this part of it.
constexpr size_t GrowthDivisor = 32;
constexpr size_t ShrinkDivisor = 256;
/// How much of large objects may be made between collections, unless the nursery is larger.
constexpr size_t LargeAllowance = 4 * Megabyte;
/// How much may be promoted between two collections that find out what survives.
constexpr size_t GreatestUnseenSize = 128 * Megabyte;
constexpr size_t LeastOldGrowth = 8 * Megabyte;
/// Free memory that is kept besides what the heap is expected to need.
constexpr size_t SpareSize = 32 * Megabyte;

Limit limit;
size_t nurserySize;
/// The size of the old space at which it is collected.
size_t oldThreshold;
size_t liveSize;
/// The size of the last nurseries in a row of which most survived, and how much more may be promoted unseen.
size_t survivingStreak;
size_t unseenAllowance;
/// Under TREFOIL_COLLECT=always: the collections until the next of the whole heap.
size_t minorsLeft;

size_t oldFootprint() { return footprint() - nurseryFootprint() - youngLargeSize(); }

void setNurserySize(size_t size) {
  nurserySize = std::min(std::clamp(size, LeastNurserySize, GreatestNurserySize), limit.size / 8);
  trimNursery(nurserySize);
}

/// `stackSize` counts because each major collection reads the whole stack.
void setOldThreshold(size_t stackSize) {
  const size_t wanted = std::max(2 * liveSize, oldFootprint() + liveSize / 4) + stackSize + LeastOldGrowth;
  oldThreshold = std::min(wanted, limit.size - nurserySize);
}

/// A heap that is nearly full would be collected over and over, so that counts as full.
bool hasRoomFor(size_t size) {
  return size <= limit.size && liveSize + size <= limit.size - limit.size / 8 - limit.size / 16 &&
         oldFootprint() + size <= limit.size;
}

/// Frames need a collection, which clears their dead slots. And only one that copies fills holes.
bool mayPromoteUnseen() {
  return unseenAllowance >= nurserySize && !trefoilHasYoungFrames &&
         blocksWithHolesCount() * BlockSize <= oldFootprint() / 4;
}

void collectMinor(Slots stack) {
  closeNurseryBlock();
  if (isChecking) checkHeap();
  const bool isFull = filledNurseryBlocks().size() * BlockSize >= nurserySize;
  if (isFull && mayPromoteUnseen()) {
    unseenAllowance -= nurserySize;
    return promoteYoung();
  }
  const size_t work = collectYoung(stack);
  const bool hasMostSurvived = work > nurserySize - nurserySize / 4;
  survivingStreak = hasMostSurvived ? survivingStreak + nurserySize : 0;
  unseenAllowance = std::min(2 * survivingStreak, GreatestUnseenSize);
  if (work > nurserySize / GrowthDivisor)
    setNurserySize(2 * nurserySize);
  else if (isFull && work < nurserySize / ShrinkDivisor)
    setNurserySize(nurserySize - nurserySize / 8);
}

void collectMajor(Slots stack) {
  liveSize = collectOld(stack);
  setOldThreshold(stack.size_bytes());
  minorsLeft = 64 + footprint() / BlockSize / 8 + (liveSize + stack.size_bytes()) / (4 * Kilobyte);
  releaseFreeBlocks(oldThreshold - std::min(oldThreshold, oldFootprint()) + SpareSize);
  releaseUnusedStack();
}

[[gnu::noinline]] void collectBelowRegisters(bool wantsMajor, size_t comingSize) {
  auto* tip = static_cast<FrameRecord*>(__builtin_frame_address(0));
  clearDeadSlots(unseenStack(tip), reinterpret_cast<char*>(tip));
  collectMinor(unseenStack(tip));
  markStackAsSeen(tip);
  if (!wantsMajor && oldFootprint() + comingSize <= oldThreshold && !(isChecking && minorsLeft-- == 0))
    return;
  collectMajor(wholeStack(tip));
  if (!hasRoomFor(comingSize)) reportLimit(limit);
  oldThreshold = std::min(oldThreshold + comingSize, limit.size - nurserySize);
}

/// `comingSize` is about to be allocated outside the nursery.
[[gnu::noinline]] void collect(bool wantsMajor, size_t comingSize = 0) {
  if (!isOnSchemeStack()) return;
  demandStackReserve();
  // This puts the registers that callers expect to keep into this frame, and the next line keeps the frame.
  __builtin_unwind_init();
  collectBelowRegisters(wantsMajor, comingSize);
  asm volatile("" : : : "memory");
}

void* allocateLargeObject(size_t size) {
  if (size > limit.size) reportLimit(limit);
  const size_t youngSize = youngLargeSize() + size;
  if (isChecking || youngSize > std::max(LargeAllowance, nurserySize) ||
      oldFootprint() + youngSize > limit.size - nurserySize)
    collect(false, size);
  void* object = allocateLarge(size);
  if (!object) {
    collect(true, size);
    object = allocateLarge(size);
    if (!object) reportLimit(limit);
  }
  if (isChecking) std::fill_n(static_cast<Value*>(object), size / WordSize, Poison);
  return object;
}

void* allocateInNewRoom(size_t size) {
  if (isOnSchemeStack()) {
    if (trefoilMachine.stopRequest) trefoilStop(trefoilMachine.allocationPointer);
    demandStackReserve();
  }
  if (size > MaxSmallSize) return allocateLargeObject(size);
  if (isChecking || filledNurseryBlocks().size() * BlockSize >= nurserySize) collect(false);
  return isChecking ? allocateAlone(size) : allocateInNextBlock(size);
}

} // namespace

void startHeap(const Settings& settings) {
  limit = settings.heap;
  isChecking = settings.collectsAlways;
  reserveHeap(limit, !isChecking);
  setNurserySize(LeastNurserySize);
  setOldThreshold(0);
  trefoilMachine.frames = False;
  roots.variables.push({&trefoilMachine.frames, 1});
}

// Objects beyond the last known allocation pointer cannot be found by walking. Only exact roots lead to them,
// so one collection makes them ordinary old objects.
void recoverHeap() {
  closeNurseryBlock();
  collectYoung({});
}

void* allocateSlowly(size_t size) {
  char*& next = trefoilMachine.allocationPointer;
  if (next && size <= MaxSmallSize && reinterpret_cast<uintptr_t>(next) % BlockSize + size < BlockSize)
    return std::exchange(next, next + size);
  // The program may have yet to read what a function of C has left there.
  const int error = errno;
  void* object = allocateInNewRoom(size);
  errno = error;
  return object;
}

void* trefoilAllocateSlowly(size_t size) { return allocateSlowly(size); }

void collectGarbage() { collect(true); }

size_t heapLimit() { return limit.size; }
void reportHeapLimit() { reportLimit(limit); }

void demandRoom(size_t size) {
  if (size > limit.size) reportLimit(limit);
  if (oldFootprint() + size > limit.size - nurserySize) collect(true, size);
}

} // namespace trefoil::runtime
