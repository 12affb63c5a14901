// The procedures that write.

#include "datum/spelling.h"
#include "datum/utf8.h"
#include "scheme/ports/buffering.h"
#include "scheme/ports/descriptors.h"
#include "scheme/ports/printer.h"
#include "scheme/text/strings.h"
#include "scheme/text/symbols.h"

#include <charconv>

namespace trefoil::runtime {
namespace {

void putCharacter(std::string_view who, Port port, char32_t code) {
  makeRoom(who, port, datum::MaxUtf8Size);
  port.setPosition(datum::encodeUtf8(code, port.bytes() + port.position()) - port.bytes());
}

/// The buffer has room for all of them.
void encodeInto(Port port, Characters text) {
  char* out = port.bytes() + port.position();
  text.visit([&](auto codes) {
    for (const char32_t code : codes) {
      if (code < 0x80) [[likely]]
        *out++ = code;
      else
        out = datum::encodeUtf8(code, out);
    }
  });
  port.setPosition(out - port.bytes());
}

void putString(std::string_view who, Port port, Value string, Part part) {
  constexpr size_t FewestForBulk = 16;
  const size_t end = part.first + part.size;
  const Characters text = Characters(string).slice(part.first, end);
  if (text.size() >= FewestForBulk && !text.isWide() && text.isAscii())
    return put(who, port, {reinterpret_cast<const char*>(text.narrow().data()), text.size()});
  for (size_t next = part.first; next != end;) {
    // This may move the characters, so they are looked up again.
    makeRoom(who, port, datum::MaxUtf8Size);
    const size_t count = std::min(end - next, port.room() / datum::MaxUtf8Size);
    encodeInto(port, Characters(string).slice(next, next + count));
    next += count;
  }
}

void putFixnum(std::string_view who, Port port, int64_t number) {
  constexpr size_t MaxSize = 20;
  makeRoom(who, port, MaxSize);
  char* start = port.bytes() + port.position();
  port.advance(std::to_chars(start, start + MaxSize, number).ptr - start);
}

/// Returns 0 or an errno. Only the system takes what does not fit, since the heap must stay as it is.
int printToFile(Port port, Value value, Style style) {
  Printer printer(value, style);
  std::string text;
  for (bool isDone = false; !isDone; text.clear()) {
    isDone = printer.printUpTo(text, Port::FileBufferSize);
    if (text.size() <= port.room())
      put({}, port, text);
    else if (const int error = drain(port, text))
      return error;
  }
  return 0;
}

/// Sharing can make the text far larger than the value, so it counts against the heap's limit. Asking for
/// room may move the value, so then the printer starts again.
void printToMemory(std::string_view who, Port port, Value value, Style style) {
  std::string text;
  for (size_t allowed = size_t{1} << 24; !Printer(value, style).printUpTo(text, allowed); allowed *= 4) {
    std::string().swap(text);
    demandRoom(4 * allowed);
  }
  put(who, port, text);
}

void putDatum(std::string_view who, Port port, Value value, Style style) {
  if (value.isFixnum()) return putFixnum(who, port, value.asFixnum());
  if (style == Style::Display && value.isString()) return putString(who, port, value, {0, value.length()});
  if (style == Style::Display && value.isCharacter()) return putCharacter(who, port, value.asCharacter());
  if (value.isSymbol() && (style == Style::Display || !datum::needsBars(nameOf(value))))
    return put(who, port, nameOf(value));
  // The printer's own stack could grow until the system has no more memory.
  if (style == Style::WriteSimple && hasCycle(value)) raiseError(who, "cannot write circular data:", {value});
  if (port.isInMemory()) return printToMemory(who, port, value, style);
  makeRoom(who, port, 1);
  if (const int error = printToFile(port, value, style)) raiseFileError(who, error, port.name());
}

Value print(std::string_view who, Value value, Value target, Style style) {
  const Port port = Port::expect(who, target, Port::WritesText);
  putDatum(who, port, value, style);
  finishOutput(who, port);
  return Unspecified;
}

Value writeBytes(std::string_view who, std::string_view bytes, Value target) {
  const Port port = Port::expect(who, target, Port::WritesBytes);
  put(who, port, bytes);
  finishOutput(who, port);
  return Unspecified;
}

} // namespace

TREFOIL_ENTRY Value trefoilDisplay(Value value, Value port) {
  return print("display", value, port, Style::Display);
}

TREFOIL_ENTRY Value trefoilWrite(Value value, Value port) {
  return print("write", value, port, Style::Write);
}

TREFOIL_ENTRY Value trefoilWriteShared(Value value, Value port) {
  return print("write-shared", value, port, Style::WriteShared);
}

TREFOIL_ENTRY Value trefoilWriteSimple(Value value, Value port) {
  return print("write-simple", value, port, Style::WriteSimple);
}

TREFOIL_ENTRY Value trefoilWriteChar(Value character, Value port) {
  constexpr std::string_view Who = "write-char";
  expectCharacter(Who, character);
  return print(Who, character, port, Style::Display);
}

TREFOIL_ENTRY Value trefoilNewline(Value port) {
  return print("newline", Value::character('\n'), port, Style::Display);
}

TREFOIL_ENTRY Value trefoilWriteString(Value string, Value target, Value start, Value end) {
  constexpr std::string_view Who = "write-string";
  const Part part = expectPart(Who, start, end, expectString(Who, string).size());
  const Port port = Port::expect(Who, target, Port::WritesText);
  putString(Who, port, string, part);
  finishOutput(Who, port);
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilWriteByte(Value byte, Value port) {
  constexpr std::string_view Who = "write-u8";
  if (!byte.isFixnum() || static_cast<uint64_t>(byte.asFixnum()) > UINT8_MAX)
    raiseWrongType(Who, "a byte", byte);
  const char contents = byte.asFixnum();
  return writeBytes(Who, {&contents, 1}, port);
}

TREFOIL_ENTRY Value trefoilWriteBytevector(Value bytevector, Value port, Value start, Value end) {
  constexpr std::string_view Who = "write-bytevector";
  const auto [first, size] = expectPart(Who, start, end, expectBytes(Who, bytevector).size());
  return writeBytes(Who, contentsOf(bytevector).substr(first, size), port);
}

TREFOIL_ENTRY Value trefoilFlush(Value port) {
  constexpr std::string_view Who = "flush-output-port";
  flush(Who, Port::expect(Who, port, Port::Open | Port::Output));
  return Unspecified;
}

} // namespace trefoil::runtime
