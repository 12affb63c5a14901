#include "c/check/packed_elements.h"

#include "c/check/operands.h"
#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

// A designator may skip far more of an array than is worth holding as zeros.
constexpr uint64_t MaxGapBeforeBytes = uint64_t{1} << 20;
constexpr uint64_t MaxGapBeforeNumber = 16;

} // namespace

/// Makes the image end at `index`, unless something has come after that already.
bool PackedElements::fillUpTo(const InitializerList& list, uint64_t index, uint64_t maxGap) {
  const uint64_t size = list.type->element->size();
  if (index * size < image_.size() || (!list.entries.empty() && list.entries.back().index >= index) ||
      index * size > std::max(image_.size(), list.entries.size() * size) + maxGap * size)
    return false;
  if (index * size != image_.size()) image_.resize(index * size);
  return true;
}

bool PackedElements::addBytes(const InitializerList& list, uint64_t index, llvm::StringRef bytes) {
  const QualType type = list.type;
  if (!type->isArray() || type->element->kind < TypeKind::Char ||
      type->element->kind > TypeKind::UnsignedChar || !fillUpTo(list, index, MaxGapBeforeBytes))
    return false;
  llvm::append_range(image_, type->hasLength ? bytes.take_front(type->length - index) : bytes);
  return true;
}

bool PackedElements::addToLongList(const InitializerList& list, uint64_t index, const Expr& value) {
  const auto* number = as<IntegerExpr>(&value);
  if (!number || !list.type->isArray() || value.type->kind < TypeKind::Char ||
      value.type->kind > TypeKind::UnsignedLongLong || !fillUpTo(list, index, MaxGapBeforeNumber))
    return false;
  const uint64_t size = value.type->size();
  // A whole word is quicker to write than some of its bytes.
  const size_t start = image_.size();
  image_.resize_for_overwrite(start + sizeof number->value);
  llvm::support::endian::write64le(&image_[start], number->value);
  image_.truncate(start + size);
  return true;
}

Expr* PackedElements::mergeSlowly(Checker& checker, InitializerList& list) {
  const QualType element = list.type->element;
  const uint64_t size = element->size();
  const uint64_t packed = image_.size() / size;
  const uint64_t length = std::max(packed, list.entries.empty() ? 0 : list.entries.back().index + 1);
  if (list.type->length < length) list.type = checker.types.arrayOf(element, length);

  const bool isDense = length <= packed + list.entries.size() + MaxGapBeforeBytes;
  const llvm::MutableArrayRef<char> bytes = checker.arena.makeArray<char>((isDense ? length : packed) * size);
  std::ranges::copy(image_, bytes.begin());
  auto* string = checker.make<StringExpr>(ExprKind::String, list.type, list.mark(),
                                          llvm::StringRef(bytes.data(), bytes.size()));
  const auto pack = [&](const InitializerList::Entry& entry) {
    const std::optional<llvm::APSInt> value = evaluateInteger(*entry.value, Folding::Strict);
    for (uint64_t i = 0; value && i < size; ++i)
      bytes[entry.index * size + i] = static_cast<char>(value->getZExtValue() >> 8 * i);
    return value.has_value();
  };
  if (isDense && llvm::all_of(list.entries, pack)) return string;

  std::vector<InitializerList::Entry> merged;
  llvm::ArrayRef<InitializerList::Entry> rest = list.entries;
  for (uint64_t index = 0; index < packed; ++index)
    merged.push_back(!rest.empty() && rest.front().index == index
                         ? rest.consume_front()
                         : InitializerList::Entry{index, makeCodeUnit(checker, *string, index)});
  llvm::append_range(merged, rest);
  list.entries = checker.arena.copy(merged);
  list.capacity = merged.size();
  return &list;
}

} // namespace trefoil::c
