#include "scheme/memory/checking.h"

#include "scheme/control/report.h"
#include "scheme/memory/barrier.h"
#include "scheme/memory/nursery.h"
#include "scheme/memory/roots.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace trefoil::runtime {

bool isChecking;

namespace {

/// How many slots and blocks may be checked for each allocation, on average.
constexpr size_t WorkPerCall = 512;
constexpr unsigned AddressBits = 47;

size_t unpaidWork;

[[noreturn]] void reportDamage(const Value& slot, const char* fault) {
  char text[128];
  std::snprintf(text, sizeof text, "the word %#lx at %p %s", slot.bits, static_cast<const void*>(&slot),
                fault);
  writeError({"internal error: the heap is damaged: ", text, "\n"});
  std::abort();
}

void checkValue(const Value& slot) {
  ++unpaidWork;
  if (!slot.isPointer()) return;
  if (slot == Poison) reportDamage(slot, "was never filled in, or was read from a freed object");
  if (slot.bits >> AddressBits != 0) reportDamage(slot, "is no address");
  if (!heap.contains(slot)) return;
  // Walking a block of the nursery would leave it as only a pinned one may be.
  if (heap.useAt(slot) == Use::Nursery || heap.useAt(slot) == Use::Pinned) {
    if (heap.offsetOf(slot) % BlockSize >= heap.blocks[heap.blockOf(slot)].end || slot.car() == Poison)
      reportDamage(slot, "points to no young object");
  } else if (findObject(slot) != slot.words()) {
    reportDamage(slot, "points to no object");
  }
  if (slot.tag() != tagOf(slot.words())) reportDamage(slot, "has the wrong tag");
}

void checkObject(Value* object) {
  const bool isOld = !heap.isYoungAt(object);
  for (const Value& slot : shapeOf(object).slotsOf(object)) {
    if (Header::isHeader(slot.bits)) reportDamage(slot, "is a header in place of a value");
    checkValue(slot);
    if (isOld && heap.isYoungObject(slot) && !heap.marks.has(heap.offsetOf(&slot)))
      reportDamage(slot, "was stored without the barrier");
  }
}

Slots contentsOf(BlockIndex block) {
  const size_t start = block * BlockSize;
  return {heap.at(start + datum::MaxInlineAllocation), heap.at(start + heap.blocks[block].end)};
}

void checkNurseryBlock(BlockIndex block) {
  Value* object = heap.at(block * BlockSize + heap.blocks[block].walked);
  const Value* end = std::to_address(contentsOf(block).end());
  for (; object < end; object += shapeOf(object).wordCount) checkObject(object);
  if (object != end) reportDamage(*end, "is not where the last object ends");
}

void checkRoots(bool areStaticSlotsRemembered) {
  for (const Slots slots : roots.variables) std::ranges::for_each(slots, checkValue);
  for (const Slots slots : roots.constants)
    for (const Value& slot : slots) {
      checkValue(slot);
      if (heap.isYoungObject(slot) && !areStaticSlotsRemembered)
        reportDamage(slot, "was stored in a constant without the barrier");
    }
}

} // namespace

void* allocateAlone(size_t size) {
  // The place varies, so that a stale pointer does not find the next object.
  static size_t turn;
  const size_t gap = turn++ % 61 * 4 * WordSize;
  char* object = static_cast<char*>(allocateInNextBlock(gap + size)) + gap;
  heap.blocks[heap.blockOf(object)].walked += gap;
  closeNurseryBlock();
  std::fill_n(reinterpret_cast<Value*>(object), size / WordSize, Poison);
  return object;
}

void poisonObject(Value* object) { std::fill_n(object, shapeOf(object).wordCount, Poison); }

void poisonUnmarked(BlockIndex block) {
  const Slots contents = contentsOf(block);
  for (size_t index = 0; index < contents.size();) {
    if (heap.marks.has(heap.offsetOf(&contents[index])))
      index += shapeOf(&contents[index]).wordCount;
    else
      contents[index++] = Poison;
  }
}

void checkHeap() {
  unpaidWork -= std::min(unpaidWork, WorkPerCall);
  if (unpaidWork > 0) return;
  checkRoots(peekAtStores().hasStaticSlot);
  std::ranges::for_each(filledNurseryBlocks(), checkNurseryBlock);
  unpaidWork += frontier();
  for (BlockIndex block = 0; block < frontier(); ++block) {
    if (heap.uses[block] == Use::Old)
      forEachObject(block, [&](size_t group) { return heap.starts.of(block)[group]; }, checkObject);
    else if (isLarge(heap.uses[block]) && heap.blocks[block].head == block)
      checkObject(heap.at(block * BlockSize));
  }
}

} // namespace trefoil::runtime
