#include "scheme/control/hosting.h"

#include "datum/hosting.h"
#include "scheme/control/assembly.h"
#include "scheme/control/call_sites.h"
#include "scheme/control/program.h"
#include "scheme/control/report.h"

#include <atomic>
#include <csetjmp>
#include <pthread.h>
#include <unistd.h>
#include <utility>

namespace trefoil::runtime {

TREFOIL_ENTRY Value trefoilSetExitStatus(Value status);

namespace {

// The host's threads take turns at the machine. All else here belongs to the one whose turn it is.
pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
std::atomic<pthread_t> currentThread;

std::jmp_buf wayOut;
int exitStatus;
bool hasExited;
datum::Failure failure;
bool isBroken;
/// The stack may have overflowed inside malloc.
char messageText[8192];

bool hasTurn() { return currentThread.load(std::memory_order_relaxed) == pthread_self(); }

void noteFailure(std::initializer_list<std::string_view> pieces) {
  size_t size = 0;
  for (const std::string_view piece : pieces)
    size += piece.copy(messageText + size, sizeof messageText - size);
  failure = {{messageText, size}};
}

/// Gives what `work` does, or the status that it exits with. Nothing if it fails.
template <typename Work> std::optional<int> takeTurn(datum::FailureHandler* onFailure, Work work) {
  pthread_mutex_lock(&turn);
  currentThread.store(pthread_self(), std::memory_order_relaxed);
  if (!isBroken) {
    failure = {};
    hasExited = false;
    if (setjmp(wayOut) == 0) exitStatus = work();
  }
  const std::optional<int> status = failure.message.data() ? std::nullopt : std::optional(exitStatus);
  if (!status) onFailure(failure);
  currentThread.store({}, std::memory_order_relaxed);
  pthread_mutex_unlock(&turn);
  return status;
}

bool run(int (*main)(int, char**, char**), int count, char** arguments, int& status,
         datum::FailureHandler* onFailure) {
  if (hasTurn() || isOnSchemeStack()) {
    onFailure({"a Scheme program is already running"});
    return false;
  }
  const std::optional<int> result = takeTurn(onFailure, [&] {
    trefoilSetExitStatus(Value::fixnum(0));
    return main(count, arguments, environ);
  });
  status = result.value_or(FailureStatus);
  return result.has_value();
}

} // namespace

TREFOIL_ENTRY constinit const datum::HostingServices TrefoilHosting{run};

bool reportToHost(std::string_view message) {
  if (!hasTurn()) return false;
  noteFailure({message});
  if (const std::optional<Place> place = blamedPlace())
    failure = {failure.message, place->file, place->line, place->column};
  return true;
}

void returnToHost(int status) {
  if (!hasTurn()) return;
  if (!std::exchange(hasExited, true)) exitStatus = status;
  // That puts the machine in order for the next program, and leads here again.
  if (isRunning()) trefoilLeave(datum::Unassigned);
  std::longjmp(wayOut, 1);
}

void failToHost(std::initializer_list<std::string_view> pieces) {
  if (!hasTurn()) return;
  noteFailure(pieces);
  isBroken = true;
  std::longjmp(wayOut, 1);
}

} // namespace trefoil::runtime
