#include "scheme/control/hosting.h"

#include "datum/hosting.h"
#include "scheme/control/assembly.h"
#include "scheme/control/call_sites.h"
#include "scheme/control/program.h"
#include "scheme/control/report.h"

#include <csetjmp>
#include <tuple>
#include <unistd.h>
#include <utility>

namespace trefoil::runtime {

TREFOIL_ENTRY Value trefoilSetExitStatus(Value status);

namespace {

std::jmp_buf* wayOut;
datum::Ending ending;
bool hasStatus;
bool isBroken;
/// The stack may have overflowed inside malloc.
char messageText[8192];

void fail(std::initializer_list<std::string_view> pieces) {
  size_t size = 0;
  for (const std::string_view piece : pieces)
    size += piece.copy(messageText + size, sizeof messageText - size);
  ending = {FailureStatus, /*hasFailed=*/true, {messageText, size}};
}

datum::Ending run(int (*main)(int, char**, char**), int count, char** arguments) {
  if (isBroken) return ending;
  if (wayOut || isRunning())
    return {FailureStatus, /*hasFailed=*/true, "a Scheme program is already running"};
  std::jmp_buf here;
  wayOut = &here;
  ending = {};
  hasStatus = false;
  trefoilSetExitStatus(Value::fixnum(0));
  if (setjmp(here) == 0) ending.status = main(count, arguments, environ);
  wayOut = nullptr;
  return ending;
}

} // namespace

TREFOIL_ENTRY constinit const datum::HostingServices TrefoilHosting{run};

bool reportToHost(std::string_view message) {
  if (!wayOut) return false;
  fail({message});
  if (const std::optional<Place> place = blamedPlace())
    std::tie(ending.file, ending.line, ending.column) = std::tie(place->file, place->line, place->column);
  return true;
}

void returnToHost(int status) {
  if (!wayOut) return;
  if (!std::exchange(hasStatus, true)) ending.status = status;
  // That puts the machine in order for the next program, and leads here again.
  if (isRunning()) trefoilLeave(datum::Unassigned);
  std::longjmp(*wayOut, 1);
}

void failToHost(std::initializer_list<std::string_view> pieces) {
  if (!wayOut) return;
  fail(pieces);
  isBroken = true;
  std::longjmp(*wayOut, 1);
}

} // namespace trefoil::runtime
