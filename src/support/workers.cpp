#include "support/workers.h"

#include "support/failure.h"
#include "support/messages.h"

#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>

#include <atomic>
#include <sys/mman.h>
#include <ucontext.h>

namespace trefoil {
namespace {

using Task = llvm::function_ref<void()>;

#if LLVM_ADDRESS_SANITIZER_BUILD

// AddressSanitizer cannot follow a thread to another stack.
std::error_code runOnStack(size_t size, Task task) {
  llvm::thread(std::optional<unsigned>(size), task).join();
  return {};
}

#else

constexpr size_t GuardSize = size_t{1} << 20;

void callTask(const Task* task) { (*task)(); }

// The thread changes its stack instead of starting another thread: once a process has had a second thread,
// malloc and stdio take locks for good, in a program under `run` too.
std::error_code runOnStack(size_t size, Task task) {
  void* stack = mmap(nullptr, GuardSize + size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) return llvm::errnoAsErrorCode();
  mprotect(stack, GuardSize, PROT_NONE);

  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = stack, .ss_flags = 0, .ss_size = GuardSize + size};
  callee.uc_link = &caller;
  // On 64-bit systems glibc passes pointers through whole, though POSIX promises only ints.
  makecontext(&callee, reinterpret_cast<void (*)()>(callTask), 1, &task);
  swapcontext(&caller, &callee);
  munmap(stack, GuardSize + size);
  return {};
}

#endif

} // namespace

llvm::Error runJobs(size_t count, size_t stackSize, llvm::function_ref<void(size_t)> job) {
  if (count == 0) return llvm::Error::success();
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    return runOnStack(stackSize, [&] {
      for (size_t index = next++; index < count; index = next++) job(index);
    });
  };

  // A thread that gets no stack leaves its share to the others.
  const size_t cores = count == 1 ? 1 : llvm::hardware_concurrency().compute_thread_count();
  std::vector<llvm::thread> others;
  while (others.size() + 1 < std::min(count, cores)) others.emplace_back([&] { std::ignore = work(); });
  const std::error_code error = work();
  for (llvm::thread& thread : others) thread.join();
  if (next < count) return failure(msg::CannotReserveStack, stackSize >> 20, error);
  return llvm::Error::success();
}

} // namespace trefoil
