#pragma once

// The layout of Scheme values, which the compiler and the runtime share.
//
// A value is one word, and its low three bits say what it is. The odd tags are pointers.
//
//   000  fixnum, in the upper 61 bits        001  pair: two values and no header
//   x10  most doubles, rotated               011  procedure: header, code, captured values
//   100  symbol, character or constant       101  vector: header, values
//                                            111  any other object: header, contents
//
// No value ends in 1100, and every header does. So the heap can be walked, though pairs have no header.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace trefoil::datum {

inline constexpr unsigned WordSize = 8;
inline constexpr unsigned TagBits = 3;
inline constexpr uint64_t TagMask = 7;

enum class Tag : uint8_t { Fixnum = 0, Pair = 1, Procedure = 3, Immediate = 4, Vector = 5, Object = 7 };

inline constexpr int64_t MaxFixnum = INT64_MAX >> TagBits;
inline constexpr int64_t MinFixnum = INT64_MIN >> TagBits;

// A double is held in the word if it is zero, infinite, NaN, or between about 1e-38 and 1e38: adding the bias
// then leaves the tag in two bits of the exponent, which are rotated to the bottom. Others are Kind::Flonum.
inline constexpr uint64_t FlonumTagMask = 3;
inline constexpr uint64_t FlonumTag = 2;
inline constexpr uint64_t FlonumBias = uint64_t{5} << 59;
inline constexpr int FlonumRotation = 4;

// A symbol is a hash of its name. So it is a constant to the compiler and nothing to the collector.
inline constexpr uint64_t SymbolTagMask = 0x1f;
inline constexpr uint64_t SymbolTag = 0x04;

inline constexpr unsigned CharacterShift = 8;
inline constexpr uint64_t CharacterTag = 0x14;
inline constexpr uint64_t ConstantTag = 0x34;

/// The low byte of a header. The comments say what Header::length counts, and what follows the header.
enum class Kind : uint8_t {
  Vector = 0x0c,        ///< Values.
  Procedure = 0x1c,     ///< Words: the code, then the captured values.
  Values = 0x2c,        ///< What `values` returns for any number of values but one.
  Box = 0x3c,           ///< One value: an assigned variable.
  Ratnum = 0x4c,        ///< Two values: the numerator and the denominator.
  Compnum = 0x5c,       ///< Two values: the real and the imaginary part.
  Record = 0x6c,        ///< The rest of the header is the address of a RecordType. The fields follow.
  Frames = 0x7c,        ///< Words: a piece of a captured stack.
  NarrowString = 0x8c,  ///< Characters below 256, a byte each, in at least one word.
  WideString = 0x9c,    ///< Characters, four bytes each.
  WidenedString = 0xac, ///< Was narrow, and keeps that size. Its first word is the WideString that it became.
  Bytevector = 0xbc,    ///< Bytes.
  Flonum = 0xcc,        ///< One word.
  Bignum = 0xdc,        ///< The limbs of the magnitude, the least first.
  RecordType = 0xec,    ///< Always static.
  Forwarded = 0xfc,     ///< During a collection: the rest of the header is the new address.
};

struct Header {
  static constexpr unsigned LengthShift = 16;
  static constexpr uint64_t Immutable = 0x100; ///< For strings.
  static constexpr uint64_t Negative = 0x100;  ///< For bignums.

  uint64_t bits;

  static constexpr Header of(Kind kind, uint64_t length, uint64_t flags = 0) {
    return {length << LengthShift | flags | static_cast<uint64_t>(kind)};
  }
  static constexpr bool isHeader(uint64_t word) { return (word & 0xf) == 0xc; }

  constexpr Kind kind() const { return static_cast<Kind>(bits & 0xff); }
  constexpr size_t length() const { return bits >> LengthShift; }
  constexpr bool has(uint64_t flag) const { return (bits & flag) != 0; }
};

/// Its alignment leaves the low byte of its address free for Kind::Record.
struct alignas(256) RecordType {
  Header header;     ///< The length is the number of fields.
  const char* names; ///< The type's, then those of the fields that `write` shows, each ended by a zero byte.
  uint64_t shownFieldCount;

  constexpr RecordType(const char* names, size_t fieldCount, size_t shownFieldCount = 0)
      : header(Header::of(Kind::RecordType, fieldCount)), names(names), shownFieldCount(shownFieldCount) {}
};

struct Value {
  uint64_t bits;

  constexpr bool operator==(const Value&) const = default;

  static constexpr bool fitsFixnum(int64_t number) { return MinFixnum <= number && number <= MaxFixnum; }
  static constexpr Value fixnum(int64_t number) { return {static_cast<uint64_t>(number) << TagBits}; }
  static constexpr Value character(char32_t code) {
    return {uint64_t{code} << CharacterShift | CharacterTag};
  }
  static constexpr Value constant(unsigned number) { return {uint64_t{number} << 8 | ConstantTag}; }
  static constexpr Value boolean(bool truth) { return constant(truth); }
  /// Means nothing unless the result isImmediateFlonum.
  static constexpr Value immediateFlonum(double number) {
    return {std::rotl(std::bit_cast<uint64_t>(number) + FlonumBias, FlonumRotation)};
  }
  static Value pointer(const void* object, Tag tag) {
    return {reinterpret_cast<uintptr_t>(object) + static_cast<uint64_t>(tag)};
  }

  constexpr Tag tag() const { return static_cast<Tag>(bits & TagMask); }
  constexpr bool isPointer() const { return (bits & 1) != 0; }
  constexpr bool isFixnum() const { return tag() == Tag::Fixnum; }
  constexpr bool isPair() const { return tag() == Tag::Pair; }
  constexpr bool isProcedure() const { return tag() == Tag::Procedure; }
  constexpr bool isVector() const { return tag() == Tag::Vector; }
  constexpr bool isSymbol() const { return (bits & SymbolTagMask) == SymbolTag; }
  constexpr bool isCharacter() const { return (bits & 0xff) == CharacterTag; }
  constexpr bool isImmediateFlonum() const { return (bits & FlonumTagMask) == FlonumTag; }
  /// For the kinds that have Tag::Object.
  bool is(Kind kind) const { return tag() == Tag::Object && header().kind() == kind; }
  bool is(const RecordType& type) const {
    return tag() == Tag::Object && header().bits == headerFor(type).bits;
  }
  bool isFlonum() const { return isImmediateFlonum() || is(Kind::Flonum); }
  bool isString() const { return is(Kind::NarrowString) || is(Kind::WideString) || is(Kind::WidenedString); }

  constexpr int64_t asFixnum() const { return static_cast<int64_t>(bits) >> TagBits; }
  constexpr char32_t asCharacter() const { return bits >> CharacterShift; }
  double asFlonum() const {
    return std::bit_cast<double>(isImmediateFlonum() ? std::rotr(bits, FlonumRotation) - FlonumBias
                                                     : field(0).bits);
  }

  Value* words() const { return reinterpret_cast<Value*>(bits & ~TagMask); }
  Value& car() const { return words()[0]; }
  Value& cdr() const { return words()[1]; }
  Header header() const { return {words()->bits}; }
  size_t length() const { return header().length(); }
  /// The words after the header: a vector's elements or a record's fields.
  Value& field(size_t index) const { return words()[1 + index]; }
  uint8_t* bytes() const { return reinterpret_cast<uint8_t*>(words() + 1); }
  const RecordType& recordType() const {
    return *reinterpret_cast<RecordType*>(header().bits & ~uint64_t{0xff});
  }

  static Header headerFor(const RecordType& type) {
    return {reinterpret_cast<uintptr_t>(&type) + static_cast<uint64_t>(Kind::Record)};
  }
};

inline constexpr Value False = Value::constant(0);
inline constexpr Value True = Value::constant(1);
inline constexpr Value Null = Value::constant(2);
inline constexpr Value EndOfFile = Value::constant(3);
inline constexpr Value Unspecified = Value::constant(4);
/// What a variable holds before its definition has run. Programs never see it.
inline constexpr Value Unassigned = Value::constant(5);

/// The bytes that an object takes, with its header. Not for records, whose size is in their type.
constexpr size_t objectSize(Kind kind, size_t length) {
  const auto inWords = [](size_t bytes) { return (bytes + WordSize - 1) / WordSize * WordSize; };
  switch (kind) {
  case Kind::NarrowString:
  case Kind::WidenedString: return WordSize + inWords(length + (length == 0));
  case Kind::WideString: return WordSize + inWords(4 * length);
  case Kind::Bytevector: return WordSize + inWords(length);
  default: return WordSize * (1 + length);
  }
}

/// The symbol that a name in UTF-8 stands for, unless another name has taken it.
constexpr Value symbolFor(std::string_view name) {
  const auto mix = [](uint64_t state) {
    state = (state ^ state >> 32) * 0x9e3779b97f4a7c15;
    return (state ^ state >> 29) * 0xbf58476d1ce4e5b9;
  };
  uint64_t state = mix(name.size() + 1);
  for (size_t start = 0; start < name.size(); start += WordSize) {
    uint64_t word = 0;
    for (const char byte : name.substr(start, WordSize)) word = word << 8 | static_cast<uint8_t>(byte);
    state = mix(state ^ word);
  }
  return {(state & ~SymbolTagMask) | SymbolTag};
}

} // namespace trefoil::datum
