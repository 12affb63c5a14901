#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// The bulk of a long array of integers, kept as its bytes and not as an entry and a node for each element.
class PackedElements {
public:
  // These put elements at `index` of `list`, or return false if those have to become entries.

  /// The bytes that #embed gives.
  bool addBytes(const InitializerList& list, uint64_t index, llvm::StringRef bytes);
  /// `value` has the type of an element.
  bool add(const InitializerList& list, uint64_t index, const Expr& value) {
    return (!image_.empty() || list.entries.size() >= LeastEntries) && addToLongList(list, index, value);
  }

  /// The value of the finished list, whose entries override the bytes. It is a string if they are constants.
  Expr* mergeWith(Checker& checker, InitializerList& list) {
    return image_.empty() || checker.env.diagnostics.hasGivenUp() ? &list : mergeSlowly(checker, list);
  }

private:
  /// A list that someone may want to read in the printed tree stays a list.
  static constexpr size_t LeastEntries = 1024;

  bool addToLongList(const InitializerList& list, uint64_t index, const Expr& value);
  bool fillUpTo(const InitializerList& list, uint64_t index, uint64_t maxGap);
  Expr* mergeSlowly(Checker& checker, InitializerList& list);

  llvm::SmallVector<char, 0> image_; ///< From the start of the array to the last packed element.
};

} // namespace trefoil::c
