#pragma once

#include "c/tree/expr.h"

#include <llvm/ADT/DenseMap.h>

namespace trefoil::c {

/// Adds entries to initializer lists in any order. Items mostly come by increasing index. Where they do not,
/// a long list is left out of order until finish(), since making room each time would be quadratic.
class ListEditor {
public:
  explicit ListEditor(Arena& arena) : arena_(arena) {}

  /// The place of the value for `index`, which is null if it is new.
  Expr*& slotFor(InitializerList& list, uint64_t index) {
    const bool comesLast = list.entries.empty() || (list.entries.back().index < index &&
                                                    !list.type->is(TypeKind::Union) && isInOrder());
    return comesLast ? append(list, index) : findOrInsert(list, index);
  }
  /// Makes room for this many entries in all.
  void reserve(InitializerList& list, size_t count);
  bool isInOrder() const { return positions_.empty(); }
  void finish();

private:
  Expr*& append(InitializerList& list, uint64_t index) {
    const size_t size = list.entries.size();
    if (size == list.capacity) grow(list);
    list.entries = {list.entries.data(), size + 1};
    return (list.entries.back() = {index, nullptr}).value;
  }
  void grow(InitializerList& list);
  Expr*& findOrInsert(InitializerList& list, uint64_t index);

  Arena& arena_;
  /// For each list that is out of order, where each index is among its entries.
  llvm::DenseMap<InitializerList*, llvm::DenseMap<uint64_t, size_t>> positions_;
};

} // namespace trefoil::c
