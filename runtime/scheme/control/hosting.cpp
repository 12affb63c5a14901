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

std::atomic<datum::FailureHandler*> onFailure;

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

void noteFailure(std::initializer_list<std::string_view> pieces) {
  size_t size = 0;
  for (const std::string_view piece : pieces)
    size += piece.copy(messageText + size, sizeof messageText - size);
  failure = {{messageText, size}};
}

enum class Exit : uint8_t { GivesStatus, IsFailure };

/// Gives what `work` does, or the status that it exits with. Nothing if it fails.
template <typename Work> std::optional<int> takeTurn(Exit exit, Work work) {
  pthread_mutex_lock(&turn);
  currentThread.store(pthread_self(), std::memory_order_relaxed);
  if (!isBroken) {
    failure = {};
    hasExited = false;
    moveStackToThisThread();
    if (setjmp(wayOut) == 0) exitStatus = work();
    if (hasExited && exit == Exit::IsFailure && !failure.message.data())
      noteFailure({"Scheme has called exit instead of returning"});
  }
  const std::optional<int> status = failure.message.data() ? std::nullopt : std::optional(exitStatus);
  if (!status) onFailure.load()(failure);
  currentThread.store({}, std::memory_order_relaxed);
  pthread_mutex_unlock(&turn);
  return status;
}

void adopt(datum::FailureHandler* handler) { onFailure = handler; }

bool run(int (*main)(int, char**, char**), int count, char** arguments, int& status) {
  if (isHosted() || isOnSchemeStack()) {
    onFailure.load()({"a Scheme program is already running"});
    return false;
  }
  const std::optional<int> result = takeTurn(Exit::GivesStatus, [&] {
    trefoilSetExitStatus(Value::fixnum(0));
    return main(count, arguments, environ);
  });
  status = result.value_or(FailureStatus);
  return result.has_value();
}

} // namespace

TREFOIL_ENTRY constinit const datum::HostingServices TrefoilHosting{adopt, run};

bool isHosted() { return currentThread.load(std::memory_order_relaxed) == pthread_self(); }
bool isCalledByHost() { return onFailure && !isHosted() && !isOnSchemeStack(); }

bool callForHost(void (*call)(void* data), void* data) {
  const auto work = [&] {
    call(data);
    return 0;
  };
  return takeTurn(Exit::IsFailure, work).has_value();
}

bool reportToHost(std::string_view message) {
  if (!isHosted()) return false;
  noteFailure({message});
  if (const std::optional<Place> place = blamedPlace())
    failure = {failure.message, place->file, place->line, place->column};
  return true;
}

void returnToHost(int status) {
  if (!isHosted()) return;
  if (!std::exchange(hasExited, true)) exitStatus = status;
  // That puts the machine in order for the next program, and leads here again.
  if (isRunning()) trefoilLeave(datum::Unassigned);
  std::longjmp(wayOut, 1);
}

void failToHost(std::initializer_list<std::string_view> pieces) {
  if (!isHosted()) return;
  noteFailure(pieces);
  isBroken = true;
  std::longjmp(wayOut, 1);
}

} // namespace trefoil::runtime
