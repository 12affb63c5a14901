#include "support/workers.h"

#include "support/failure.h"
#include "support/messages.h"

#include <llvm/Support/thread.h>

#include <atomic>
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

#else

namespace {

constexpr size_t GuardSize = size_t{1} << 20;

void callTask(const Task* task) { (*task)(); }

} // namespace

TaskStack::TaskStack(size_t size)
    : size_(GuardSize + size),
      mapping_(mmap(nullptr, size_, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0)) {
  if (mapping_ == MAP_FAILED)
    error_ = llvm::errnoAsErrorCode();
  else
    mprotect(mapping_, GuardSize, PROT_NONE);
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

#endif

llvm::Error runJobs(Cores& cores, size_t count, size_t stackSize, llvm::function_ref<void(size_t)> job) {
  if (count == 0) return llvm::Error::success();
  std::atomic<size_t> next = 0;
  // Cores come free as other jobs end, so each thread looks for one before each job. A thread that gets no
  // stack leaves its share to the others.
  const std::function<std::error_code()> work = [&] {
    std::vector<llvm::thread> helpers;
    TaskStack stack(stackSize);
    if (!stack.error())
      stack.run([&] {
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
