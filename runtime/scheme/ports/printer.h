#pragma once

#include "scheme/data/work_stack.h"
#include "scheme/ports/labels.h"

namespace trefoil::runtime {

/// Turns a value into UTF-8, a piece at a time and without recursion. It never raises, and nothing may be
/// allocated on the heap while it is in use.
class Printer {
public:
  /// With a `limit`, only that many bytes at the start of the text are right.
  Printer(Value root, Style style, size_t limit = SIZE_MAX);

  /// Appends until `out` is longer than `size`, or all is printed: then it returns true.
  bool printUpTo(std::string& out, size_t size);

private:
  /// Something that has been begun and not ended.
  struct Task {
    enum class Kind : uint8_t { Datum, RestOfList, Elements, Fields };

    Kind kind;
    char closer;
    Value value;
    Parts parts;
    const char* name; ///< For Fields: of the record or the field that was printed last.
  };

  void print(std::string& out, Value value);
  bool printLabel(std::string& out, Value object);
  void continueList(std::string& out, Value rest, size_t size);
  void continueParts(std::string& out, Task task);
  void printAtom(std::string& out, Value value) const;
  void printString(std::string& out, Value string) const;
  void printBytevector(std::string& out, Value bytevector) const;

  Style style_;
  size_t limit_;
  Labels labels_;
  WorkStack<Task> tasks_;
};

} // namespace trefoil::runtime
