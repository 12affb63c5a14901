#include "c/check/embedded_bytes.h"

#include "c/check/conversions.h"
#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

/// A designator may skip far more of an array than is worth holding as zeros.
constexpr uint64_t MaxGap = uint64_t{1} << 20;

} // namespace

bool EmbeddedBytes::add(const InitializerList& list, uint64_t index, llvm::StringRef bytes) {
  const QualType type = list.type;
  if (!type->isArray() || type->element->kind < TypeKind::Char ||
      type->element->kind > TypeKind::UnsignedChar)
    return false;
  if (index < image_.size() || index - image_.size() > MaxGap ||
      (!list.entries.empty() && list.entries.back().index >= index))
    return false;
  image_.resize(index);
  image_ += type->hasLength ? bytes.take_front(type->length - index) : bytes;
  return true;
}

Expr* EmbeddedBytes::mergeSlowly(Checker& checker, InitializerList& list) {
  const auto isPlain = [&](const InitializerList::Entry& entry) {
    return entry.index < image_.size() + MaxGap && evaluateInteger(*entry.value, Folding::Strict);
  };
  const uint64_t size =
      std::max<uint64_t>(image_.size(), list.entries.empty() ? 0 : list.entries.back().index + 1);
  if (llvm::all_of(list.entries, isPlain)) {
    const llvm::MutableArrayRef<char> bytes = checker.arena.makeArray<char>(size);
    std::ranges::copy(image_, bytes.begin());
    for (const auto& [index, value] : list.entries)
      bytes[index] = static_cast<char>(evaluateInteger(*value).value_or(llvm::APSInt(8)).getExtValue());
    return checker.make<StringExpr>(ExprKind::String, list.type, list.mark(),
                                    llvm::StringRef(bytes.data(), size));
  }

  std::vector<InitializerList::Entry> merged;
  llvm::ArrayRef<InitializerList::Entry> rest = list.entries;
  for (uint64_t index = 0; index < image_.size(); ++index) {
    if (!rest.empty() && rest.front().index == index) {
      merged.push_back(rest.consume_front());
      continue;
    }
    Expr* byte =
        checker.makeInteger(checker.types.intType(), list.mark(), static_cast<uint8_t>(image_[index]));
    merged.push_back({index, convert(checker, byte, list.type->element)});
  }
  llvm::append_range(merged, rest);
  list.entries = checker.arena.copy(merged);
  list.capacity = merged.size();
  return &list;
}

} // namespace trefoil::c
