// One mapping holds, from low addresses to high: the watermarks, the stack for the signal handler, a guard, a
// reserve, and the stack proper.
//
// A program that allocates learns of an overflow when it refills its block in the reserve, at a point where
// the runtime is in good order. Any other runs on into the guard.

#include "scheme/control/stack.h"

#include "scheme/control/assembly.h"
#include "scheme/memory/heap.h"
#include "scheme/memory/policy.h"
#include "scheme/memory/roots.h"

#include <algorithm>
#include <csignal>
#include <pthread.h>
#include <sys/mman.h>
#include <utility>

namespace trefoil::runtime {

Watermark* trefoilWatermarks;
Watermark* trefoilWatermarksEnd;

namespace {

constexpr size_t SignalStackSize = 256 * Kilobyte;
constexpr size_t GuardSize = Megabyte;
constexpr size_t ReserveSize = 512 * Kilobyte;
constexpr size_t WatermarkSpacing = 16 * Kilobyte;
/// The runtime's functions write into their callers' frames, so no watermark may lie among them.
constexpr size_t MaxRuntimeDepth = 48;
constexpr size_t KeptStackSize = 32 * Megabyte;

Limit limit;
char* bottom; ///< Just above the guard.
char* top;
pthread_t ownThread;
bool running;
bool hasHitGuard;
FrameRecord* overflowedFrame;
struct sigaction outerHandler;

size_t mappingSizeFor(size_t limitSize) {
  const size_t size = limitSize + limitSize / WatermarkSpacing * sizeof(Watermark) + SignalStackSize +
                      GuardSize + ReserveSize;
  return (size / HugePageSize + 2) * HugePageSize;
}

char* stackPointer() { return static_cast<char*>(__builtin_frame_address(0)); }
Slots between(void* begin, void* end) { return {static_cast<Value*>(begin), static_cast<Value*>(end)}; }

void* seenStart() {
  return trefoilWatermarksEnd == trefoilWatermarks ? trefoilMachine.stackEnd
                                                   : trefoilWatermarksEnd[-1].record;
}

FrameRecord* interruptedFrame(const ucontext_t& context) {
#ifdef __aarch64__
  return reinterpret_cast<FrameRecord*>(context.uc_mcontext.regs[29]);
#else
  return reinterpret_cast<FrameRecord*>(context.uc_mcontext.gregs[REG_RBP]);
#endif
}

void onFault(int signal, siginfo_t* info, void* context) {
  const char* address = static_cast<char*>(info->si_addr);
  if (running && bottom - GuardSize <= address && address < bottom) {
    overflowedFrame = interruptedFrame(*static_cast<ucontext_t*>(context));
    hasHitGuard = true;
    reportLimit(limit);
  }
  // A fault happens again when this returns. A signal that was sent has to be sent again.
  sigaction(signal, &outerHandler, nullptr);
  if (info->si_code <= 0) raise(signal);
}

/// Returns the one that was in use.
stack_t useSignalStack() {
  const stack_t own{bottom - GuardSize - SignalStackSize, 0, SignalStackSize};
  stack_t outer;
  sigaltstack(&own, &outer);
  return outer;
}

Value enterStack(Value bodies) {
  FrameRecord* last = reinterpret_cast<FrameRecord*>(top) - 1;
  last->returnAddress = trefoilUnderflow;
  trefoilMachine.stackEnd = last;
  running = true;
  const Value result = trefoilEnter(bodies, last);
  running = false;

  trefoilMachine.frames = False;
  trefoilWatermarksEnd = trefoilWatermarks;
  roots.heldArgumentCount = 0;
  if (std::exchange(hasHitGuard, false)) recoverHeap();
  return result;
}

} // namespace

void startStack(Limit wanted) {
  limit = wanted;
  ownThread = pthread_self();
  char* mapping = reserveFor(limit, mappingSizeFor);
  trefoilWatermarks = trefoilWatermarksEnd = reinterpret_cast<Watermark*>(mapping);
  top = mapping + mappingSizeFor(limit.size);
  bottom = top - (limit.size + ReserveSize) / (64 * Kilobyte) * (64 * Kilobyte);
  mprotect(bottom - GuardSize, GuardSize, PROT_NONE);
  preferHugePages(bottom, top - HugePageSize);

  struct sigaction handler = {};
  handler.sa_sigaction = onFault;
  // The handler never returns from an overflow, so nothing would unblock the signal.
  handler.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigaction(SIGSEGV, &handler, &outerHandler);
}

Value runOnStack(Value bodies) {
  const stack_t outerSignalStack = useSignalStack();
  const Value result = enterStack(bodies);
  sigaltstack(&outerSignalStack, nullptr);
  return result;
}

Value runOnStackAgain(Value bodies) {
  static bool hasSignalStack;
  if (!std::exchange(hasSignalStack, true)) useSignalStack();
  return enterStack(bodies);
}

bool isOnSchemeStack() { return bottom <= stackPointer() && stackPointer() < top; }
bool isOnOwnThread() { return pthread_equal(pthread_self(), ownThread); }
void moveStackToThisThread() { ownThread = pthread_self(); }
bool isRunning() { return running; }

FrameRecord* innermostFrame() {
  if (!running) return nullptr;
  // The frame of this function is gone when its caller looks at it.
  if (isOnSchemeStack()) return static_cast<FrameRecord*>(__builtin_frame_address(0))->caller;
  return checkedCaller(reinterpret_cast<FrameRecord*>(bottom) - 1, overflowedFrame, trefoilMachine.stackEnd);
}

void demandStackReserve() {
  if (stackPointer() < bottom + ReserveSize) reportLimit(limit);
}

void releaseUnusedStack() { releasePages(bottom, std::max(bottom, stackPointer() - KeptStackSize)); }

Slots unseenStack(FrameRecord* tip) { return between(tip, seenStart()); }
Slots wholeStack(FrameRecord* tip) { return between(tip, trefoilMachine.stackEnd); }

void markStackAsSeen(FrameRecord* tip) {
  void* end = seenStart();
  if (between(tip, end).size_bytes() < 2 * WatermarkSpacing) return;
  FrameRecord* record = tip;
  for (size_t depth = 0; depth < MaxRuntimeDepth && record != end; ++depth)
    record = checkedCaller(record, record->caller, end);

  Watermark* firstNew = trefoilWatermarksEnd;
  const char* last = static_cast<char*>(end) - WatermarkSpacing;
  for (const char* next = nullptr; reinterpret_cast<char*>(record) <= last;
       record = checkedCaller(record, record->caller, end)) {
    if (reinterpret_cast<char*>(record) < next) continue;
    *trefoilWatermarksEnd++ = {record, record->returnAddress};
    record->returnAddress = trefoilPassWatermark;
    next = reinterpret_cast<char*>(record) + WatermarkSpacing;
  }
  std::reverse(firstNew, trefoilWatermarksEnd);
}

void removeWatermarks() {
  for (const Watermark& mark : std::span(trefoilWatermarks, trefoilWatermarksEnd))
    mark.record->returnAddress = mark.returnAddress;
  trefoilWatermarksEnd = trefoilWatermarks;
}

void* trefoilAllocateFrames(size_t size) {
  void* room = allocateSlowly(size);
  removeWatermarks();
  return room;
}

} // namespace trefoil::runtime
