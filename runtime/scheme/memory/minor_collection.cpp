// A minor collection makes every young survivor old.
//
// First the words of the stack *pin* the objects that they may point into, and with them their blocks. The
// survivors in a pinned block are marked, and stay; the block becomes old, and its other lines are holes. All
// other survivors are copied, depth first, so that a list ends up in the order in which it is read.
//
// Captured frames pin too, and must do so before anything moves, but most of them are dead. So if any are
// young, a pass that only marks finds the live ones first. What old frames point to is old already.

#include "scheme/control/assembly.h"
#include "scheme/memory/barrier.h"
#include "scheme/memory/collections.h"
#include "scheme/memory/marking.h"
#include "scheme/memory/nursery.h"
#include "scheme/memory/old_space.h"
#include "scheme/memory/roots.h"

#include <algorithm>
#include <utility>

namespace trefoil::runtime {

bool trefoilHasYoungFrames;

namespace {

constexpr unsigned ForwardShift = 8;

WorkList<Value> pinned;
PendingSlots pending;
/// The room for Evacuator's stack.
WorkList<Value*> slotStack;

/// Brings each pending slot up to date, and all that it reaches. It is all inlined, so that its members can
/// be registers.
class Evacuator {
public:
  Evacuator() {
    // No slot is pushed twice.
    slotStack.reserve(filledNurseryBlocks().size() * (BlockSize / WordSize) + BlockSize);
    top_ = bottom_ = slotStack.begin();
  }

  [[gnu::always_inline]] void run(std::span<Value* const> singleSlots) {
    auto single = singleSlots.begin();
    while (true) {
      if (!pending.empty())
        pushYoung(pending.takeBatch());
      else if (single != singleSlots.end())
        pushYoung({*single++, 1});
      else
        break;
      while (top_ != bottom_) update(*--top_);
    }
    currentHole() = hole_;
  }

private:
  [[gnu::always_inline]] void pushYoung(Slots slots) {
    for (size_t index = slots.size(); index-- > 0;)
      if (heap_.isYoungObject(slots[index])) *top_++ = &slots[index];
  }

  [[gnu::always_inline]] void update(Value* slot) {
    while (true) {
      const Value value = *slot;
      Value* object = value.words();
      prefetchAround(object);
      if (heap_.useAt(value) != Use::Nursery) [[unlikely]]
        return keepInPlace(object);
      if (kindAt(object) == Kind::Forwarded) {
        slot->bits = (object->bits >> ForwardShift) + (value.bits & datum::TagMask);
        return;
      }
      if (!value.isPair()) return copyObject(slot, object, value.tag());

      const Value car = object[0];
      const Value cdr = object[1];
      Value* copy = allocate(2);
      copy[0] = car;
      copy[1] = cdr;
      forward(slot, object, copy, Tag::Pair);
      const bool isCdrYoung = heap_.isYoungObject(cdr);
      if (heap_.isYoungObject(car)) {
        if (isCdrYoung) *top_++ = copy + 1;
        slot = copy;
      } else {
        if (!isCdrYoung) return;
        slot = copy + 1;
      }
    }
  }

  [[gnu::always_inline]] void copyObject(Value* slot, Value* object, Tag tag) {
    const Shape shape = shapeOf(object);
    Value* copy = allocate(shape.wordCount);
    if (shape.wordCount > shape.slotEnd)
      std::copy(object + shape.slotEnd, object + shape.wordCount, copy + shape.slotEnd);
    for (size_t index = shape.slotEnd; --index > 0;) {
      const Value word = copy[index] = object[index];
      // A procedure's code is outside the heap, so it is never taken for young.
      if (heap_.isYoungObject(word)) *top_++ = copy + index;
    }
    copy[0] = object[0];
    forward(slot, object, copy, tag);
  }

  static void forward(Value* slot, Value* object, Value* copy, Tag tag) {
    object->bits = reinterpret_cast<uintptr_t>(copy) << ForwardShift | static_cast<uint64_t>(Kind::Forwarded);
    *slot = Value::pointer(copy, tag);
  }

  [[gnu::always_inline]] Value* allocate(size_t wordCount) {
    Value* copy = nullptr;
    if (!hole_.fits(wordCount) && wordCount > LineSize / WordSize) [[unlikely]] {
      copy = allocateMedium(wordCount);
    } else {
      if (!hole_.fits(wordCount)) [[unlikely]]
        hole_ = takeHole();
      copy = std::exchange(hole_.next, hole_.next + wordCount);
    }
    heap_.starts.add(heap_.offsetOf(copy));
    return copy;
  }

  [[gnu::always_inline]] void keepInPlace(Value* object) {
    if (!isYoung(heap_.useAt(object)) || !heap_.marks.insert(heap_.offsetOf(object))) return;
    const Shape shape = shapeOf(object);
    heap_.markLines(object, shape.wordCount);
    if (shape.slotEnd > PendingSlots::BatchLength)
      pending.add(shape.slotsOf(object));
    else
      pushYoung(shape.slotsOf(object));
  }

  const Heap heap_ = heap;
  Hole hole_ = currentHole();
  Value** bottom_;
  Value** top_;
};

[[gnu::noinline]] void evacuate(std::span<Value* const> singleSlots = {}) { Evacuator().run(singleSlots); }

void forEachExactRoot(const Stores& stores, void (*visit)(Slots)) {
  std::ranges::for_each(roots.variables, visit);
  if (stores.hasStaticSlot) std::ranges::for_each(roots.constants, visit);
}

void pinForLiveFrames(const Stores& stores, Slots stack) {
  markAmbiguousLater(stack);
  markAmbiguousLater(roots.outerStack);
  markAmbiguousLater(roots.heldArguments());
  forEachExactRoot(stores, markLater);
  for (Value* slot : stores.slots) markLater({slot, 1});
  // These come back to life for their finalizers.
  for (Watched& watched : roots.youngWatched) markLater({&watched.object, 1});
  markReachable(Scope::Young);

  for (const BlockIndex head : youngLargeObjects()) heap.marks.of(head)[0] = 0;
  for (const BlockIndex block : filledNurseryBlocks()) {
    std::ranges::fill(heap.marks.of(block), 0);
    std::fill_n(heap.linesOf(block), LinesPerBlock, 0);
  }
}

bool hasSurvived(Value object) {
  return kindAt(object.words()) == Kind::Forwarded || heap.marks.has(heap.offsetOf(object));
}

/// The dead are evacuated too, since parts of them may have been, and a finalizer must find them whole.
void finalizeYoung() {
  WorkList<Watched>& list = roots.youngWatched;
  if (list.empty()) return;
  size_t deadCount = 0;
  const size_t firstSurvivor = roots.oldWatched.size();
  for (const Watched watched : list) {
    if (hasSurvived(watched.object))
      roots.oldWatched.push(watched);
    else
      list[deadCount++] = watched;
  }
  const std::span dead(list.begin(), deadCount);
  list.clear();
  for (const std::span<Watched> group : {std::span(roots.oldWatched).subspan(firstSurvivor), dead})
    for (Watched& watched : group) pending.add({&watched.object, 1});
  evacuate();
  for (const Watched& watched : dead) watched.finalize(watched.object);
}

} // namespace

void pinAmbiguous(Slots words) {
  const Heap space = heap;
  for (const Value word : words) {
    if (!space.isYoungAt(word)) continue;
    Use& use = space.uses[space.blockOf(word)];
    if (use != Use::YoungLarge && space.offsetOf(word) % BlockSize >= space.blocks[space.blockOf(word)].end)
      continue;
    if (use == Use::Nursery) use = Use::Pinned;
    const Value* object = findObject(word);
    // The tag does not matter for an object that stays.
    const Value value = Value::pointer(object, Tag::Object);
    if (object && (pinned.empty() || pinned.back() != value)) pinned.push(value);
  }
}

size_t collectYoung(Slots stack) {
  const size_t promotedBefore = promotedSize();
  const Stores stores = takeStores();
  pinAmbiguous(stack);
  pinAmbiguous(roots.outerStack);
  pinAmbiguous(roots.heldArguments());
  if (std::exchange(trefoilHasYoungFrames, false)) pinForLiveFrames(stores, stack);
  pending.add(pinned);
  forEachExactRoot(stores, [](Slots slots) { pending.add(slots); });
  evacuate(stores.slots);
  pinned.clear();
  finalizeYoung();
  sweepNursery();
  return promotedSize() - promotedBefore + roots.variables.size() * WordSize;
}

void promoteYoung() {
  takeStores();
  for (const Watched& watched : roots.youngWatched) roots.oldWatched.push(watched);
  roots.youngWatched.clear();
  promoteNursery();
}

} // namespace trefoil::runtime
