#include "scheme/ports/descriptors.h"

#include "scheme/control/entries.h"
#include "scheme/control/errors.h"
#include "scheme/text/strings.h"

#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <poll.h>
#include <unistd.h>

namespace trefoil::runtime {
namespace {

/// After a failed call. Waits if the descriptor is one that does not block by itself.
bool shouldRetry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, -1) >= 0 || errno == EINTR;
}

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a process has one standard input.
bool isStandardInputShared;

ptrdiff_t readPatiently(int descriptor, std::span<char> room) {
  while (true) {
    const ptrdiff_t count = read(descriptor, room.data(), room.size());
    if (count >= 0 || !shouldRetry(descriptor, POLLIN)) return count;
    if (trefoilMachine.stopRequest) trefoilStop(trefoilMachine.allocationPointer);
  }
}

} // namespace

void shareStandardInput() { isStandardInputShared = true; }

ptrdiff_t readSome(int descriptor, std::span<char> room) {
  if (descriptor != STDIN_FILENO || !isStandardInputShared) return readPatiently(descriptor, room);
  size_t size = 0;
  for (; size < room.size() && (size == 0 || room[size - 1] != '\n'); ++size)
    if (const ptrdiff_t count = readPatiently(descriptor, room.subspan(size, 1)); count <= 0)
      return size == 0 ? count : size;
  return size;
}

bool isReadable(int descriptor) {
  pollfd request{descriptor, POLLIN, 0};
  return poll(&request, 1, 0) > 0;
}

int writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ptrdiff_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0)
      bytes.remove_prefix(count);
    else if (!shouldRetry(descriptor, POLLOUT))
      return errno;
  }
  return 0;
}

// Linux releases the descriptor even if the call is interrupted.
int closeDescriptor(int descriptor) { return close(descriptor) == 0 || errno == EINTR ? 0 : errno; }

void raiseFileError(std::string_view who, int error, Value name) {
  char text[128];
  std::snprintf(text, sizeof text, "%s:", std::strerror(error));
  text[0] = std::tolower(text[0]);
  raiseError(who, text, {name}, ErrorKind::File);
}

std::string pathOf(std::string_view who, Value name) {
  expectString(who, name);
  if (std::string path = toUtf8(name); path.find('\0') == std::string::npos) return path;
  raiseFileError(who, EINVAL, name);
}

} // namespace trefoil::runtime
