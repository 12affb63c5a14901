// Makes, changes and compares strings. The libraries have checked all ranges, and the strings that have them.

#include "scheme/text/strings.h"

#include "scheme/data/lengths.h"

#include <cstring>

namespace trefoil::runtime {

namespace {

char32_t widestOf(Characters characters) { return characters.needsWidth() ? NarrowLimit : 0; }

/// The characters must fit. They may overlap the target.
void copyCharacters(Characters source, Characters target, size_t at) {
  source.visit([&](auto from) {
    target.visit([&](auto to) {
      if constexpr (std::is_same_v<decltype(from), decltype(to)>)
        std::memmove(to.data() + at, from.data(), from.size_bytes());
      else
        std::ranges::copy(from, to.data() + at);
    });
  });
}

void fillCharacters(Characters target, char32_t code) {
  target.visit([&](auto codes) {
    std::fill_n(codes.data(), codes.size(), static_cast<typename decltype(codes)::value_type>(code));
  });
}

void widen(Value string) {
  const Value wide = makeObject(Kind::WideString, string.length());
  copyCharacters(Characters(string), Characters(wide), 0);
  string.words()->bits = Header::of(Kind::WidenedString, string.length()).bits;
  store(string.field(0), wide);
}

/// Gets a string ready to be given characters up to `widest`.
Characters prepareChange(std::string_view who, Value string, char32_t widest) {
  if (string.header().has(Header::Immutable)) raiseError(who, "cannot change a constant string:", {string});
  if (widest >= NarrowLimit && string.is(Kind::NarrowString)) widen(string);
  return Characters(string);
}

size_t expectPosition(std::string_view who, Value string, Value index) {
  return expectIndex(who, index, 0, static_cast<int64_t>(expectString(who, string).size()) - 1);
}

/// `forEach` passes each of `length` values to its argument, and can do so twice.
template <class ForEach> Value gatherCharacters(std::string_view who, size_t length, ForEach forEach) {
  char32_t widest = 0;
  const Value narrow = makeObject(Kind::NarrowString, length);
  forEach([&, out = narrow.bytes()](Value item) mutable {
    const char32_t code = expectCharacter(who, item);
    widest |= code;
    *out++ = code;
  });
  if (widest < NarrowLimit) return narrow;
  const Value wide = makeObject(Kind::WideString, length);
  forEach([out = Characters(wide).wide().data()](Value item) mutable { *out++ = item.asCharacter(); });
  return wide;
}

/// `forEach` passes each string to its argument, and can do so twice.
template <class ForEach> Value appendStrings(ForEach forEach) {
  constexpr std::string_view Who = "string-append";
  size_t length = 0;
  char32_t widest = 0;
  forEach([&](Value item) {
    const Characters part = expectString(Who, item);
    length = addLengths(Who, length, part.size());
    widest |= widestOf(part);
  });
  const Value string = makeBlankString(length, widest);
  forEach([target = Characters(string), at = size_t{0}](Value item) mutable {
    copyCharacters(Characters(item), target, at);
    at += item.length();
  });
  return string;
}

auto itemsOf(Value list) {
  return [list](auto visit) {
    for (Value rest = list; rest.isPair(); rest = rest.cdr()) visit(rest.car());
  };
}

std::strong_ordering compare(Characters left, Characters right) {
  if (!left.isWide() && !right.isWide()) [[likely]] {
    const int order =
        std::memcmp(left.narrow().data(), right.narrow().data(), std::min(left.size(), right.size()));
    return order != 0 ? order <=> 0 : left.size() <=> right.size();
  }
  for (size_t index = 0; index < std::min(left.size(), right.size()); ++index)
    if (left[index] != right[index]) return left[index] <=> right[index];
  return left.size() <=> right.size();
}

} // namespace

Value makeBlankString(size_t length, char32_t widest) {
  return widest < NarrowLimit ? makeObject(Kind::NarrowString, length) : makeObject(Kind::WideString, length);
}

Characters expectString(std::string_view who, Value value) {
  if (!value.isString()) [[unlikely]]
    raiseWrongType(who, "a string", value);
  return Characters(value);
}

Value trefoilStringRef(Value string, Value index) {
  const size_t position = expectPosition("string-ref", string, index);
  return Value::character(Characters(string)[position]);
}

Value trefoilStringSet(Value string, Value index, Value character) {
  constexpr std::string_view Who = "string-set!";
  const size_t position = expectPosition(Who, string, index);
  const char32_t code = expectCharacter(Who, character);
  prepareChange(Who, string, code).set(position, code);
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilMakeString(Value length, Value fill) {
  constexpr std::string_view Who = "make-string";
  const char32_t code = expectCharacter(Who, fill);
  const Value string = makeBlankString(expectLength(Who, length), code);
  fillCharacters(Characters(string), code);
  return string;
}

TREFOIL_ENTRY Value trefoilSubstring(Value string, Value start, Value end) {
  const Characters part(string, start, end);
  const Value copy = makeBlankString(part.size(), widestOf(part));
  copyCharacters(part, Characters(copy), 0);
  return copy;
}

TREFOIL_ENTRY Value trefoilAppendTwoStrings(Value first, Value second) {
  return appendStrings([=](auto visit) {
    visit(first);
    visit(second);
  });
}

TREFOIL_ENTRY Value trefoilAppendStrings(Value list) { return appendStrings(itemsOf(list)); }

TREFOIL_ENTRY Value trefoilCopyIntoString(Value target, Value at, Value source, Value start, Value end) {
  const Characters part(source, start, end);
  copyCharacters(part, prepareChange("string-copy!", target, widestOf(part)), at.asFixnum());
  return Unspecified;
}

TREFOIL_ENTRY Value trefoilFillString(Value string, Value fill, Value start, Value end) {
  constexpr std::string_view Who = "string-fill!";
  const char32_t code = expectCharacter(Who, fill);
  fillCharacters(prepareChange(Who, string, code).slice(start.asFixnum(), end.asFixnum()), code);
  return Unspecified;
}

/// The list is proper, and has that length.
TREFOIL_ENTRY Value trefoilListToString(Value list, Value length) {
  return gatherCharacters("list->string", length.asFixnum(), itemsOf(list));
}

TREFOIL_ENTRY Value trefoilVectorToString(Value vector, Value start, Value end) {
  return gatherCharacters("vector->string", end.asFixnum() - start.asFixnum(), [=](auto visit) {
    for (int64_t index = start.asFixnum(); index < end.asFixnum(); ++index) visit(vector.field(index));
  });
}

Value trefoilAreStringsEqual(Value left, Value right) {
  return Value::boolean(left.length() == right.length() && compare(Characters(left), Characters(right)) == 0);
}

/// -1, 0 or 1.
TREFOIL_ENTRY Value trefoilCompareStrings(Value left, Value right) {
  const std::strong_ordering order = compare(Characters(left), Characters(right));
  return Value::fixnum((order > 0) - (order < 0));
}

} // namespace trefoil::runtime
