#include "c/check/list_editor.h"

namespace trefoil::c {
namespace {

using Entry = InitializerList::Entry;

constexpr size_t MaxFirstCapacity = 16;
constexpr ptrdiff_t MaxMovedEntries = 64;

} // namespace

void ListEditor::reserve(InitializerList& list, size_t count) {
  if (count <= list.capacity) return;
  list.capacity = std::max(count, 2 * list.capacity);
  Entry* data = arena_.makeArray<Entry>(list.capacity).data();
  std::ranges::copy(list.entries, data);
  list.entries = {data, list.entries.size()};
}

void ListEditor::grow(InitializerList& list) {
  const uint64_t parts = list.type->isRecord() ? list.type->tag->fields.size() : list.type->length;
  reserve(list, std::max(list.capacity + 1, std::min(parts, MaxFirstCapacity)));
}

Expr*& ListEditor::findOrInsert(InitializerList& list, uint64_t index) {
  if (list.type->is(TypeKind::Union)) {
    if (list.entries[0].index != index) list.entries[0] = {index, nullptr};
    return list.entries[0].value;
  }
  if (!positions_.contains(&list)) {
    Entry* next = std::ranges::lower_bound(list.entries, index, {}, &Entry::index);
    if (next != list.entries.end() && next->index == index) return next->value;
    if (const ptrdiff_t moved = list.entries.end() - next; moved <= MaxMovedEntries) {
      append(list, index);
      Entry* end = list.entries.end();
      std::rotate(end - 1 - moved, end - 1, end);
      return end[-1 - moved].value;
    }
    for (const auto [position, entry] : llvm::enumerate(list.entries))
      positions_[&list][entry.index] = position;
  }
  const auto [found, isNew] = positions_[&list].try_emplace(index, list.entries.size());
  return isNew ? append(list, index) : list.entries[found->second].value;
}

void ListEditor::finish() {
  for (const auto& [list, positions] : positions_) std::ranges::sort(list->entries, {}, &Entry::index);
}

} // namespace trefoil::c
