#pragma once

// The record that is a port, whatever it leads to. Text is kept as UTF-8, so all ports buffer bytes.

#include "scheme/control/errors.h"
#include "scheme/data/bytevectors.h"

namespace trefoil::runtime {

TREFOIL_ENTRY const RecordType TrefoilPortType;

/// A view of a port. It is as safe across an allocation as the value is.
class Port {
public:
  /// (trefoil ports) knows the numbers of the fields from Buffer to ByteWriteLimit. It reads or writes at the
  /// position by itself while that is below the limit for the operation. A limit is 0 if the operation is not
  /// allowed, or needs the runtime.
  enum Field : uint8_t {
    Name, ///< A string, or False for a port in memory.
    Buffer,
    Position,
    TextReadLimit,
    ByteReadLimit,
    TextWriteLimit,
    ByteWriteLimit,
    InputEnd,
    Descriptor,
    Flags,
    FieldCount,
  };

  enum Flag : uint16_t {
    Input = 1 << 0,
    Output = 1 << 1,
    Textual = 1 << 2,
    Binary = 1 << 3,
    Open = 1 << 4,
    Standard = 1 << 5, ///< Its descriptor belongs to the process, and stays open.
    FlushesLines = 1 << 6,
    FlushesAlways = 1 << 7,
    SkipsByteOrderMark = 1 << 8,
    SkipsLinefeed = 1 << 9, ///< The last line ended with a carriage return, and so did the buffer.
    SawEnd = 1 << 10,       ///< The system has reported an end of file that the program has yet to read.
    FoldsCase = 1 << 11,
    UsesStdio = 1 << 12, ///< It shares the buffer of C's `stdout`. FlushesLines is set too.
  };

  static constexpr unsigned ReadsText = Open | Input | Textual;
  static constexpr unsigned ReadsBytes = Open | Input | Binary;
  static constexpr unsigned WritesText = Open | Output | Textual;
  static constexpr unsigned WritesBytes = Open | Output | Binary;

  static constexpr int NoDescriptor = -1;
  static constexpr size_t FileBufferSize = 32 * 1024;

  explicit Port(Value value) : value_(value) {}

  /// An open port with an empty buffer.
  static Port make(unsigned flags, Value name = False, int descriptor = NoDescriptor);

  /// Raises an error unless the value is a port that has all these flags.
  static Port expect(std::string_view who, Value value, unsigned flags) {
    if (!value.is(TrefoilPortType) || !Port(value).has(flags)) [[unlikely]]
      refuse(who, value, flags);
    return Port(value);
  }

  Value value() const { return value_; }
  Value name() const { return value_.field(Name); }
  int descriptor() const { return value_.field(Descriptor).asFixnum(); }
  bool isInMemory() const { return descriptor() == NoDescriptor; }

  bool has(unsigned flags) const { return (number(Flags) & flags) == flags; }
  void set(unsigned flags, bool isOn = true) {
    setNumber(Flags, isOn ? number(Flags) | flags : number(Flags) & ~flags);
  }

  char* bytes() const { return reinterpret_cast<char*>(value_.field(Buffer).bytes()); }
  size_t capacity() const { return value_.field(Buffer).length(); }
  size_t position() const { return number(Position); }
  size_t room() const { return capacity() - position(); }
  void setPosition(size_t position) { setNumber(Position, position); }
  void advance(size_t count) { setPosition(position() + count); }

  std::string_view unread() const { return {bytes() + position(), number(InputEnd) - position()}; }
  std::string_view written() const { return {bytes(), position()}; }

  /// Moves to a new buffer that starts with `contents`, and leaves the position to the caller.
  void replaceBuffer(size_t capacity, std::string_view contents);
  void setBuffer(Value bytevector);
  void setInputEnd(size_t end);
  /// Leaves the descriptor alone.
  void markClosed();

private:
  [[noreturn]] static void refuse(std::string_view who, Value value, unsigned flags);

  size_t number(Field field) const { return value_.field(field).asFixnum(); }
  void setNumber(Field field, size_t number) { value_.field(field) = Value::fixnum(number); }
  void updateLimits();

  Value value_;
};

struct Part {
  size_t first;
  size_t size;
};

/// Checks the bounds of a part of something that has this length.
inline Part expectPart(std::string_view who, Value start, Value end, size_t length) {
  const size_t first = expectIndex(who, start, 0, length);
  return {first, expectIndex(who, end, first, length) - first};
}

} // namespace trefoil::runtime
