#pragma once

#include "support/cores.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace trefoil {

/// Calls `job` with each index below `count`, on as many of the cores as it can get and on stacks of
/// `stackSize` bytes whose pages cost nothing until they are touched. No thread is left afterwards, and a
/// single job starts none.
llvm::Error runJobs(Cores& cores, size_t count, size_t stackSize, llvm::function_ref<void(size_t)> job);
/// With all the cores that this process may use.
inline llvm::Error runJobs(size_t count, size_t stackSize, llvm::function_ref<void(size_t)> job) {
  Cores cores;
  return runJobs(cores, count, stackSize, job);
}

/// Less than is wanted under a tight `ulimit -v`, where only deeply nested source then runs out of stack.
size_t affordableStackSize(size_t wanted);
/// For a signal handler: whether the job of this thread has done so.
bool isStackOverflow(const void* faultAddress);

/// Such a stack, for one who runs many short tasks and would not map one for each.
class TaskStack {
public:
  explicit TaskStack(size_t size);
  TaskStack(const TaskStack&) = delete;
  TaskStack& operator=(const TaskStack&) = delete;
  ~TaskStack();

  /// If it is set, there is no stack to run on.
  std::error_code error() const { return error_; }
  void run(llvm::function_ref<void()> task);
  /// Meanwhile signal handlers have a stack of their own, so they can run when this one is full.
  void runWatched(llvm::function_ref<void()> task);

private:
  size_t size_;
  [[maybe_unused]] void* mapping_ = nullptr;
  std::error_code error_;
};

} // namespace trefoil
