#pragma once

// Fills and empties the buffers of open ports. `who` is the procedure that a failure is reported under.

#include "scheme/ports/port.h"

#include <cstring>

namespace trefoil::runtime {

/// Waits for more input, and keeps what is unread, though perhaps elsewhere. False at the end of the input.
/// What came may have been skipped, so callers loop.
bool readMore(std::string_view who, Port port);
/// The same, but a failure gives false and an errno in `error`.
bool tryToReadMore(Port port, int& error);
/// Whether readMore would return at once.
bool isMoreReady(Port port);
/// The end-of-file object, for an operation that uses it up: a terminal may have more to read after it.
Value takeEnd(Port port);

void makeRoomSlowly(std::string_view who, Port port, size_t size);
void putSlowly(std::string_view who, Port port, std::string_view bytes);

/// Makes the buffer take `size` more bytes. For a file that is at most Port::FileBufferSize.
inline void makeRoom(std::string_view who, Port port, size_t size) {
  if (size > port.room()) [[unlikely]]
    makeRoomSlowly(who, port, size);
}

/// `bytes` may lie in the heap. An operation that has put all it has must call finishOutput.
inline void put(std::string_view who, Port port, std::string_view bytes) {
  if (bytes.size() > port.room()) [[unlikely]]
    return putSlowly(who, port, bytes);
  std::memcpy(port.bytes() + port.position(), bytes.data(), bytes.size());
  port.advance(bytes.size());
}

/// Writes a file's buffer and then `more`, and never allocates or raises. Returns 0 or an errno. The buffer
/// is empty even after a failure, so that each loss is reported once.
int drain(Port port, std::string_view more = {});
void flush(std::string_view who, Port port);

void finishEagerOutput(std::string_view who, Port port);

/// Passes the output on if the port is one that does not hold it back.
inline void finishOutput(std::string_view who, Port port) {
  if (port.has(Port::FlushesAlways) || port.has(Port::FlushesLines)) finishEagerOutput(who, port);
}

} // namespace trefoil::runtime
