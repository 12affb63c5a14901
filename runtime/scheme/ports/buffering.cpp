#include "scheme/ports/buffering.h"

#include "scheme/ports/descriptors.h"
#include "scheme/ports/files.h"

#include <cerrno>
#include <cstdio>

namespace trefoil::runtime {
namespace {

constexpr size_t FirstMemoryBufferSize = 56;
constexpr std::string_view ByteOrderMark = "\xef\xbb\xbf";

/// Leaves the unread bytes at the start of a buffer that has room after them.
void compact(Port port) {
  const std::string_view unread = port.unread();
  if (unread.size() == port.capacity())
    port.replaceBuffer(std::max(Port::FileBufferSize, 2 * port.capacity()), unread);
  else if (port.position() != 0)
    std::memmove(port.bytes(), unread.data(), unread.size());
  port.setPosition(0);
  port.setInputEnd(unread.size());
}

bool readOnce(Port port, int& error) {
  if (port.isInMemory() || port.has(Port::SawEnd)) return false;
  if (port.has(Port::Standard)) flushStandardOutput();
  compact(port);
  const size_t kept = port.unread().size();
  const ptrdiff_t count = readSome(port.descriptor(), {port.bytes() + kept, port.capacity() - kept});
  if (count < 0) {
    error = errno;
    return false;
  }
  port.setInputEnd(kept + count);
  port.set(Port::SawEnd, count == 0);
  return count != 0;
}

/// Drops `prefix` if the input starts with it, and clears the flag that asked for that.
bool skipOnce(Port port, Port::Flag flag, std::string_view prefix, int& error) {
  while (port.unread().size() < prefix.size() && prefix.starts_with(port.unread()) && readOnce(port, error)) {
  }
  if (port.unread().starts_with(prefix)) port.advance(prefix.size());
  port.set(flag, false);
  return error == 0;
}

/// Returns 0 or an errno.
int moveToStdio(Port port) {
  const std::string_view bytes = port.written();
  port.setPosition(0);
  return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() ? 0 : errno;
}

} // namespace

bool tryToReadMore(Port port, int& error) {
  if (port.has(Port::SkipsByteOrderMark))
    return skipOnce(port, Port::SkipsByteOrderMark, ByteOrderMark, error);
  if (port.has(Port::SkipsLinefeed)) return skipOnce(port, Port::SkipsLinefeed, "\n", error);
  return readOnce(port, error);
}

bool readMore(std::string_view who, Port port) {
  int error = 0;
  const bool hasMore = tryToReadMore(port, error);
  if (error != 0) raiseFileError(who, error, port.name());
  return hasMore;
}

bool isMoreReady(Port port) {
  return port.isInMemory() || port.has(Port::SawEnd) || isReadable(port.descriptor());
}

Value takeEnd(Port port) {
  port.set(Port::SawEnd, false);
  return EndOfFile;
}

void makeRoomSlowly(std::string_view who, Port port, size_t size) {
  if (port.isInMemory())
    port.replaceBuffer(std::max({FirstMemoryBufferSize, 2 * port.capacity(), port.position() + size}),
                       port.written());
  else if (port.capacity() == 0)
    port.replaceBuffer(Port::FileBufferSize, {});
  else
    flush(who, port);
}

void putSlowly(std::string_view who, Port port, std::string_view bytes) {
  if (port.isInMemory() || bytes.size() < Port::FileBufferSize) {
    makeRoom(who, port, bytes.size());
    put(who, port, bytes);
  } else if (const int error = drain(port, bytes)) {
    raiseFileError(who, error, port.name());
  }
}

int drain(Port port, std::string_view more) {
  if (port.has(Port::FlushesAlways)) flushStandardOutput();
  if (port.has(Port::UsesStdio) && (moveToStdio(port) != 0 || std::fflush(stdout) != 0)) return errno;
  const int error = writeAll(port.descriptor(), port.written());
  port.setPosition(0);
  return error != 0 ? error : writeAll(port.descriptor(), more);
}

void flush(std::string_view who, Port port) {
  if (port.isInMemory()) return;
  if (const int error = drain(port)) raiseFileError(who, error, port.name());
}

void finishEagerOutput(std::string_view who, Port port) {
  if (port.has(Port::UsesStdio)) {
    if (const int error = moveToStdio(port)) raiseFileError(who, error, port.name());
  } else if (port.has(Port::FlushesAlways) || port.written().find('\n') != std::string_view::npos) {
    flush(who, port);
  }
}

} // namespace trefoil::runtime
