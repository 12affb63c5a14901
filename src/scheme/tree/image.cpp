#include "scheme/tree/image.h"

#include "datum/utf8.h"

#include <cstring>

namespace trefoil::scheme {
namespace {

using datum::Header;
using datum::Kind;
using datum::Tag;
using datum::Value;
using datum::WordSize;
using llvm::cast;
using llvm::dyn_cast;

/// Until the image is finished, such an offset counts from the first leaf.
constexpr uint64_t LeafBit = datum::RelativeBit >> 1;

Value pointerTo(size_t index, Tag tag) {
  return {datum::RelativeBit | index * WordSize | static_cast<uint64_t>(tag)};
}

template <typename Text>
void appendObject(Kind kind, uint64_t flags, const Text& contents, std::vector<Value>& words) {
  const size_t first = words.size();
  words.resize(first + datum::objectSize(kind, contents.size()) / WordSize);
  words[first].bits = Header::of(kind, contents.size(), flags).bits;
  if (!contents.empty())
    std::memcpy(&words[first + 1], contents.data(), contents.size() * sizeof contents[0]);
}

void appendString(std::string_view utf8, std::vector<Value>& words) {
  std::u32string wide;
  while (!utf8.empty()) wide += datum::takeUtf8(utf8);
  if (llvm::any_of(wide, [](char32_t code) { return code > 0xff; }))
    appendObject(Kind::WideString, Header::Immutable, wide, words);
  else
    appendObject(Kind::NarrowString, Header::Immutable, std::string(wide.begin(), wide.end()), words);
}

} // namespace

void appendLeaf(const Syntax& datum, std::vector<Value>& words) {
  if (const auto* string = dyn_cast<StringSyntax>(&datum)) return appendString(string->text, words);
  if (const auto* bytes = dyn_cast<BytevectorSyntax>(&datum))
    return appendObject(Kind::Bytevector, 0, bytes->bytes, words);
  if (const auto* number = dyn_cast<NumberSyntax>(&datum))
    return appendObject(Kind::Bytevector, datum::UnreadNumber, number->text, words);
  words.push_back({Header::of(Kind::Flonum, 1).bits});
  words.push_back({std::bit_cast<uint64_t>(cast<FlonumSyntax>(datum).value)});
}

Value Image::add(const Syntax& datum) {
  const Value root = addShallow(datum);
  while (!unfilled_.empty()) {
    const auto [index, part] = unfilled_.back();
    unfilled_.pop_back();
    const Value word = addShallow(*part);
    words_[index] = word;
  }
  return root;
}

/// Leaves the elements unfilled, since data may be deep or circular.
Value Image::addShallow(const Syntax& datum) {
  if (const auto* word = dyn_cast<WordSyntax>(&datum)) return word->value;
  if (const auto* symbol = dyn_cast<Identifier>(&datum)) return symbolFor_(symbol->name->text());
  if (const auto* flonum = dyn_cast<FlonumSyntax>(&datum))
    if (const Value word = Value::immediateFlonum(flonum->value); word.isImmediateFlonum()) return word;

  const auto [entry, isNew] = added_.try_emplace(reinterpret_cast<uintptr_t>(&datum));
  Value& pointer = entry->second;
  if (!isNew) return pointer;
  if (const auto* pair = dyn_cast<PairSyntax>(&datum)) {
    pointer = pointerTo(words_.size(), Tag::Pair);
    addPlaceFor(*pair->car);
    addPlaceFor(*pair->cdr);
  } else if (const auto* vector = dyn_cast<VectorSyntax>(&datum)) {
    pointer = pointerTo(addLooseWord({Header::of(Kind::Vector, vector->elements.size()).bits}), Tag::Vector);
    for (const Syntax* element : vector->elements) addPlaceFor(*element);
  } else {
    pointer = addLeaf(datum);
  }
  return pointer;
}

Value Image::addLeaf(const Syntax& datum) {
  const Value pointer = pointerTo(leaves_.size(), Tag::Object);
  appendLeaf(datum, leaves_);
  return {pointer.bits | LeafBit};
}

void Image::addPlaceFor(const Syntax& datum) { unfilled_.emplace_back(addLooseWord(datum::False), &datum); }

size_t Image::addLooseWord(Value word) {
  words_.push_back(word);
  return words_.size() - 1;
}

Value Image::addVector(llvm::ArrayRef<Value> elements) {
  const size_t index = addLooseWord({Header::of(Kind::Vector, elements.size()).bits});
  llvm::append_range(words_, elements);
  return pointerTo(index, Tag::Vector);
}

std::optional<uint64_t> Image::offsetOfLeaf(const Syntax& datum) const {
  const auto found = added_.find(reinterpret_cast<uintptr_t>(&datum));
  if (found == added_.end()) return std::nullopt;
  return (words_.size() + datum::indexInImage({found->second.bits & ~LeafBit})) * WordSize;
}

std::vector<Value> Image::finish() {
  for (Value& word : words_)
    if (datum::isRelative(word) && (word.bits & LeafBit) != 0)
      word.bits += words_.size() * WordSize - LeafBit;
  llvm::append_range(words_, leaves_);
  return std::move(words_);
}

} // namespace trefoil::scheme
