#include "scheme/data/images.h"

#include "datum/image.h"
#include "scheme/data/bytevectors.h"
#include "scheme/numbers/numbers.h"

namespace trefoil::runtime {
namespace {

using datum::indexInImage;
using datum::isRelative;

bool isUnreadNumber(Value value) {
  return value.is(Kind::Bytevector) && value.header().has(datum::UnreadNumber);
}

/// The pointers to other objects of the image are left out.
Value copyAlone(const Value* object) {
  const Value original = Value::pointer(object, tagOf(object));
  if (isUnreadNumber(original)) return parseNumber(contentsOf(original));
  const Shape shape = shapeOf(object);
  auto* copy = static_cast<Value*>(allocate(shape.wordCount * WordSize));
  std::copy_n(object, shape.wordCount, copy);
  std::ranges::replace_if(shape.slotsOf(copy), isRelative, False);
  return Value::pointer(copy, original.tag());
}

} // namespace

void settleImage(Slots values) {
  bool hasNumbers = false;
  for (Value& word : values) {
    if (!isRelative(word)) continue;
    word = Value::pointer(values.data() + indexInImage(word), word.tag());
    hasNumbers |= isUnreadNumber(word);
  }
  // Only now may a collection look at the words.
  if (!hasNumbers) return;
  for (Value& word : values)
    if (isUnreadNumber(word)) store(word, parseNumber(contentsOf(word)));
}

Value copyImage(std::span<const Value> image, Value root) {
  const Value copies = makeVector(image.size(), False);
  for (size_t start = 0; start < image.size(); start += shapeOf(&image[start]).wordCount) {
    const Value copy = copyAlone(&image[start]);
    store(copies.field(start), copy);
  }
  for (size_t start = 0; start < image.size();) {
    const Shape shape = shapeOf(&image[start]);
    for (size_t slot = shape.firstSlot; slot < shape.slotEnd; ++slot)
      if (const Value word = image[start + slot]; isRelative(word))
        store(copies.field(start).words()[slot], copies.field(indexInImage(word)));
    start += shape.wordCount;
  }
  return copies.field(indexInImage(root));
}

} // namespace trefoil::runtime
