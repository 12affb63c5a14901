// The handlers belong to the library's own copies of LLVM and libstdc++, so a host that uses either keeps its
// own. llvm::CrashRecoveryContext would take the process's signals as well.

#include "api/recovery.h"

#include "cli/messages.h"
#include "support/failure.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/SaveAndRestore.h>

#include <csetjmp>
#include <cstdio>

namespace trefoil::api {
namespace {

struct Exit {
  std::jmp_buf place;
  char reason[256]; ///< There may be no memory for a string.
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): LLVM has one handler for all threads.
thread_local Exit* currentExit;

void leave(void* /*data*/, const char* reason, bool /*isCrash*/) {
  if (!currentExit) {
    std::fprintf(stderr, "libtrefoil: %s\n", reason);
    std::abort();
  }
  std::snprintf(currentExit->reason, sizeof currentExit->reason, "%s", reason);
  std::longjmp(currentExit->place, 1);
}

bool installHandlers() {
  llvm::install_fatal_error_handler(leave);
  llvm::install_bad_alloc_error_handler(leave);
  std::set_new_handler([] {
    if (!currentExit) std::__throw_bad_alloc();
    leave(nullptr, "out of memory", false);
  });
  return true;
}

} // namespace

llvm::Error surviveFatalErrors(llvm::function_ref<void()> work) {
  [[maybe_unused]] static const bool Installed = installHandlers();
  Exit exit;
  const llvm::SaveAndRestore outer(currentExit, &exit);
  if (setjmp(exit.place) != 0)
    return failure(msg::LlvmGaveUp, llvm::StringRef(exit.reason).split('\n').first);
  work();
  return llvm::Error::success();
}

} // namespace trefoil::api
