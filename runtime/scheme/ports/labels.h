#pragma once

// Decides which parts of a value are printed with datum labels.

#include "scheme/data/word_map.h"
#include "scheme/ports/describe.h"

namespace trefoil::runtime {

/// The values that are printed inside an object, or those of them that are still to come.
struct Parts {
  const Value* next;
  const Value* end;

  bool isEmpty() const { return next == end; }
  Value take() { return *next++; }
};

/// Only what has parts can get a label.
inline Parts partsOf(Value value) {
  if (!value.isPointer()) return {};
  if (value.isPair()) return {&value.car(), &value.car() + 2};
  if (value.isVector() || value.is(Kind::Values)) return {&value.field(0), &value.field(value.length())};
  if (value.is(Kind::Record)) return {&value.field(0), &value.field(value.recordType().shownFieldCount)};
  return {};
}

/// Whether printing it without labels would never end.
bool hasCycle(Value root);

/// Goes by addresses, so nothing may be allocated on the heap while it is in use.
class Labels {
public:
  struct Use {
    size_t number;
    bool isFirst;
  };

  /// Looks at no more than the first `limit` objects.
  Labels(Value root, Style style, size_t limit);

  bool has(Value object) { return numbers_.find(object.bits) != nullptr; }
  /// Labels are numbered in the order of their first use.
  Use use(Value object);

private:
  static constexpr size_t Unused = SIZE_MAX;

  void findRepeated(Value root, bool isOnlyForCycles, size_t limit);

  WordMap<size_t> numbers_;
  size_t usedCount_ = 0;
};

} // namespace trefoil::runtime
