#pragma once

// The stack that Scheme code runs on.
//
// The real stack ends at Machine::stackEnd, and goes on in Machine::frames, a chain of copies on the heap.
//
// Capturing copies the real stack to a new link of that chain and makes the stack end at once, so no frame is
// copied again unless it has run since. A return through the end reaches trefoilUnderflow, which copies a few
// frames back to the addresses that they came from. Calling a continuation does the same with another chain.
// The copies never change, so each can be returned into any number of times.

#include "scheme/memory/objects.h"
#include "scheme/memory/system.h"

namespace trefoil::runtime {

/// What the frame pointer points to. In a frame of compiled code, the caller's stack begins right above it.
struct FrameRecord {
  FrameRecord* caller;
  const char* returnAddress;
};

/// A frame whose return address leads to a barrier. The frames beyond it have not run since the last
/// collection, so they refer to nothing young.
struct Watermark {
  FrameRecord* record;
  const char* returnAddress;
};

void startStack(Limit wanted);
/// Runs a list of bodies on the Scheme stack, from outside it. Returns the value of the last, or
/// datum::Unassigned if it was abandoned. The collector does not see the caller's stack, and runs only in
/// here.
Value runOnStack(Value bodies);
/// The same for a call from C, of which there may be many: the stack for signals stays set between them.
Value runOnStackAgain(Value bodies);
bool isOnSchemeStack();
/// Whether this is the thread that has started the stack, or taken it over.
bool isOnOwnThread();
void moveStackToThisThread();
/// Whether Scheme code is under way, though perhaps interrupted by the signal of an overflow.
bool isRunning();
/// Where a backtrace starts, or null.
FrameRecord* innermostFrame();

/// Reports an overflow now, if there might be one in the middle of a collection.
void demandStackReserve();
void releaseUnusedStack();

/// From the tip to the newest watermark, or to Machine::stackEnd.
Slots unseenStack(FrameRecord* tip);
Slots wholeStack(FrameRecord* tip);
/// Sets watermarks, after a collection has seen the stack.
void markStackAsSeen(FrameRecord* tip);
/// Puts the true return addresses back.
void removeWatermarks();

#ifdef __aarch64__
/// C++ may save an odd number of registers below its record.
inline constexpr size_t FrameRecordAlignment = 8;
#else
inline constexpr size_t FrameRecordAlignment = 16;
#endif

/// Code without frame pointers leaves anything in that register. Then the chain ends early.
inline FrameRecord* checkedCaller(const FrameRecord* record, FrameRecord* caller, void* end) {
  const bool isSound =
      record < caller && caller < end && reinterpret_cast<uintptr_t>(caller) % FrameRecordAlignment == 0;
  return isSound ? caller : static_cast<FrameRecord*>(end);
}

} // namespace trefoil::runtime
