#include "support/workers.h"

#include "support/address_space.h"
#include "support/failure.h"
#include "support/messages.h"

#include <llvm/Support/thread.h>

#include <atomic>
#include <csignal>
#include <functional>
#include <sys/mman.h>
#include <ucontext.h>

namespace trefoil {

using Task = llvm::function_ref<void()>;

#if LLVM_ADDRESS_SANITIZER_BUILD

TaskStack::TaskStack(size_t size) : size_(size) {}
TaskStack::~TaskStack() = default;

// AddressSanitizer cannot follow a thread to another stack.
void TaskStack::run(Task task) { llvm::thread(std::optional<unsigned>(size_), task).join(); }

void TaskStack::runWatched(Task task) { run(task); }
bool isStackOverflow(const void* /*faultAddress*/) { return false; }

#else

namespace {

/// A mapping holds a stack for signal handlers, a guard, and the stack itself.
constexpr size_t HandlerStackSize = size_t{256} << 10;
constexpr size_t GuardSize = size_t{1} << 20;

void callTask(const Task* task) { (*task)(); }

} // namespace

TaskStack::TaskStack(size_t size)
    : size_(HandlerStackSize + GuardSize + size),
      mapping_(mmap(nullptr, size_, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0)) {
  if (mapping_ == MAP_FAILED)
    error_ = llvm::errnoAsErrorCode();
  else
    mprotect(static_cast<char*>(mapping_) + HandlerStackSize, GuardSize, PROT_NONE);
}

TaskStack::~TaskStack() {
  if (!error_) munmap(mapping_, size_);
}

// The thread changes its stack instead of starting another thread: once a process has had a second thread,
// malloc and stdio take locks for good, in a program under `run` too.
void TaskStack::run(Task task) {
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = mapping_, .ss_flags = 0, .ss_size = size_};
  callee.uc_link = &caller;
  // On 64-bit systems glibc passes pointers through whole, though POSIX promises only ints.
  makecontext(&callee, reinterpret_cast<void (*)()>(callTask), 1, &task);
  swapcontext(&caller, &callee);
}

void TaskStack::runWatched(Task task) {
  const stack_t forHandlers{.ss_sp = mapping_, .ss_flags = 0, .ss_size = HandlerStackSize};
  stack_t earlier;
  sigaltstack(&forHandlers, &earlier);
  run(task);
  sigaltstack(&earlier, nullptr);
}

bool isStackOverflow(const void* faultAddress) {
  stack_t forHandlers;
  return sigaltstack(nullptr, &forHandlers) == 0 && forHandlers.ss_size == HandlerStackSize &&
         reinterpret_cast<uintptr_t>(faultAddress) - reinterpret_cast<uintptr_t>(forHandlers.ss_sp) <
             HandlerStackSize + GuardSize;
}

#endif

size_t affordableStackSize(size_t wanted) { return affordableReservation(wanted, /*partsOfLimit=*/4); }

llvm::Error runJobs(Cores& cores, size_t count, size_t stackSize, llvm::function_ref<void(size_t)> job) {
  if (count == 0) return llvm::Error::success();
  std::atomic<size_t> next = 0;
  // Cores come free as other jobs end, so each thread looks for one before each job. A thread that gets no
  // stack leaves its share to the others.
  const std::function<std::error_code()> work = [&] {
    std::vector<llvm::thread> helpers;
    TaskStack stack(stackSize);
    if (!stack.error())
      stack.runWatched([&] {
        for (size_t index = next++; index < count; index = next++) {
          if (next < count && cores.tryTake())
            helpers.emplace_back([&] {
              std::ignore = work();
              cores.giveBack();
            });
          job(index);
        }
      });
    for (llvm::thread& helper : helpers) cores.lendWhile([&] { helper.join(); });
    return stack.error();
  };
  const std::error_code error = work();
  if (next < count) return failure(msg::CannotReserveStack, stackSize >> 20, error);
  return llvm::Error::success();
}

} // namespace trefoil
