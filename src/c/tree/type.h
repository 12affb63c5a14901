#pragma once

#include "c/lex/token.h"

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace trefoil::c {

struct Tag;
struct Type;
struct Typedef;
struct Variable;

/// The arithmetic kinds go by rank, but for _BitInt, and an unsigned kind follows its signed one. An enum has
/// the kind of its underlying type.
enum class TypeKind : uint8_t {
  Error, ///< Of something that was already reported. It fits everywhere.
  Void,
  Bool,
  Char,
  SignedChar,
  UnsignedChar,
  Short,
  UnsignedShort,
  Int,
  UnsignedInt,
  Long,
  UnsignedLong,
  LongLong,
  UnsignedLongLong,
  Int128,
  UnsignedInt128,
  BitInt, ///< `length` is its width.
  UnsignedBitInt,
  BFloat16,
  Float16,
  Float,
  Double,
  LongDouble,
  Float128,
  Pointer,
  Complex, ///< Two of `element`.
  Vector,  ///< `length` of `element`.
  Atomic,  ///< Holds an `element`. Only lvalues and initializers have it: toValue reads one by a Cast.
  Array,
  Function,
  Struct,
  Union,
};

/// The same for both signs of an integer type, and for all three kinds of `char`.
inline int integerRank(TypeKind kind) {
  return (static_cast<int>(std::max(kind, TypeKind::SignedChar)) - static_cast<int>(TypeKind::SignedChar)) /
         2;
}

/// For a signed integer type.
inline TypeKind unsignedPartner(TypeKind kind) { return static_cast<TypeKind>(static_cast<int>(kind) + 1); }

enum Qualifier : uint8_t { Const = 1, Volatile = 2, Restrict = 4 };

/// A type and its qualifiers in one word. An array keeps its qualifiers on its element.
class QualType {
public:
  QualType() = default;
  QualType(const Type* type, unsigned qualifiers = 0)
      : bits_(reinterpret_cast<uintptr_t>(type) | qualifiers) {}

  const Type* get() const { return std::bit_cast<const Type*>(bits_ & ~QualifierMask); }
  const Type* operator->() const { return get(); }
  unsigned qualifiers() const { return bits_ & QualifierMask; }
  QualType unqualified() const { return get(); }
  bool isConst() const { return bits_ & Const; }
  bool isVolatile() const { return bits_ & Volatile; }
  uintptr_t key() const { return bits_; }

  explicit operator bool() const { return bits_ != 0; }
  /// True only for the same spelling; see areCompatible.
  bool operator==(const QualType&) const = default;

private:
  static constexpr uintptr_t QualifierMask = 7;
  uintptr_t bits_ = 0;
};

/// A typedef name is a copy of the type that it names, with `alias` set. So diagnostics and debuggers get
/// the name that the user wrote, and nothing else has to look through it.
struct Type {
  TypeKind kind = TypeKind::Error;
  bool isSigned : 1 = false;
  bool isVariablyModified : 1 = false;
  bool hasVariableSize : 1 = false; ///< An array whose length, or whose element's size, is not constant.
  bool hasLength : 1 = false;       ///< Not `[]`.
  bool hasPrototype : 1 = false;
  bool isVariadic : 1 = false;
  bool isQuad : 1 = false; ///< A floating type in the format binary128.
  bool mayAlias : 1 = false;
  bool hasC23Name : 1 = false;  ///< `bool`, not `_Bool`.
  bool isNullptr : 1 = false;   ///< nullptr_t, which in all else is a pointer to void.
  bool isExtVector : 1 = false; ///< From `ext_vector_type`, not `vector_size`.
  bool isNoReturn : 1 = false;  ///< Of a function. Only for warnings, since compatibility ignores it.
  bool usesMsAbi : 1 = false;   ///< Of a function.
  bool takesSizes : 1 = false;  ///< A function with `pass_object_size`.
  // The hidden parameter which that adds is a size_t with these.
  bool isPassedSize : 1 = false;
  bool isDynamicSize : 1 = false;
  uint8_t objectSizeKind : 2 = 0;
  uint32_t ownAlignment = 0; ///< 0 where the tag decides.
  uint64_t ownSize = 0;
  QualType element;    ///< What a pointer points to, an array holds or a function returns.
  uint64_t length = 0; ///< Of an array, a vector or a parameter list.
  union {
    Tag* tag = nullptr;             ///< Of a struct, a union or an enum.
    Variable* lengthVariable;       ///< Holds the length of an array, if that is not constant.
    const QualType* parameterTypes; ///< Adjusted and unqualified.
  };
  const Typedef* alias = nullptr;
  mutable const Type* firstPointer = nullptr; ///< The pointers to this type, one for each set of qualifiers.
  const Type* nextPointer = nullptr;

  bool is(TypeKind other) const { return kind == other; }
  bool isError() const { return is(TypeKind::Error); }
  bool isVoid() const { return is(TypeKind::Void); }
  bool isBool() const { return is(TypeKind::Bool); }
  bool isInteger() const { return kind >= TypeKind::Bool && kind <= TypeKind::UnsignedBitInt; }
  bool isBitInt() const { return is(TypeKind::BitInt) || is(TypeKind::UnsignedBitInt); }
  bool isEnum() const { return isInteger() && tag; }
  bool isFloating() const { return kind >= TypeKind::BFloat16 && kind <= TypeKind::Float128; }
  /// Of the real types only, since complex numbers have rules of their own.
  bool isArithmetic() const { return kind >= TypeKind::Bool && kind <= TypeKind::Float128; }
  bool isNumber() const { return isArithmetic() || isComplex(); }
  bool isScalar() const { return kind >= TypeKind::Bool && kind <= TypeKind::Complex; }
  /// A scalar or a vector: what is computed with as one value, and not in memory.
  bool isValue() const { return kind >= TypeKind::Bool && kind <= TypeKind::Vector; }
  bool isComplex() const { return is(TypeKind::Complex); }
  bool isVector() const { return is(TypeKind::Vector); }
  /// A value that is made of `length` numbers.
  bool hasLanes() const { return isComplex() || isVector(); }
  bool isAtomic() const { return is(TypeKind::Atomic); }
  bool isPointer() const { return is(TypeKind::Pointer); }
  bool isIntegerOrPointer() const { return isInteger() || isPointer(); }
  bool isArray() const { return is(TypeKind::Array); }
  bool isFunction() const { return is(TypeKind::Function); }
  bool isRecord() const { return kind >= TypeKind::Struct; }
  bool isAggregate() const { return isRecord() || isArray(); }
  bool isComplete() const;

  /// In bytes. It is 1 for void and functions, as GNU C has it, and 0 if the size is variable.
  uint64_t size() const;
  uint32_t alignment() const;
  /// The bits in the value of an integer or a pointer.
  unsigned width() const { return isBool() ? 1 : isBitInt() ? length : ownSize * 8; }
  llvm::ArrayRef<QualType> parameters() const { return {parameterTypes, length}; }
};
static_assert(sizeof(Type) == 64);

struct Field {
  Name* name = nullptr; ///< Null for an anonymous struct or union, and for padding bits.
  QualType type;
  Location location;
  uint32_t alignment = 0; ///< What was asked for, if anything; after layout, what it got.
  /// In bytes. For a bit-field, that of the unit that is loaded to reach it.
  uint64_t offset = 0;
  bool isBitField = false;
  bool isPacked = false;
  bool isDeprecated = false;
  uint8_t width = 0;
  uint8_t firstBit = 0; ///< Within the unit.
  uint8_t unitSize = 0;

  bool isPadding() const { return isBitField && !name; }
  bool isAnonymous() const { return !isBitField && !name; }
};

struct Enumerator;

/// A struct, a union or an enum.
struct Tag {
  TokenKind keyword;
  bool hasBody = false; ///< From its opening brace on.
  bool isComplete = false;
  bool mayAlias = false;
  bool hasUsedEnumerator = false;
  bool isDeprecated = false;
  bool mayBeUnused = false; ///< Variables of this type, that is.
  bool isFlagEnum = false;
  bool hasConstMember = false;
  bool isTransparent = false; ///< A union that is passed as its first member.
  bool isInvalid = false;     ///< Its definition had errors, so members may be missing.
  Name* name = nullptr;
  Location location;
  uint32_t alignment = 1;
  uint64_t size = 0;
  Type* type = nullptr;
  llvm::ArrayRef<Field> fields;
  llvm::ArrayRef<const Enumerator*> enumerators;
  const Tag* repeats = nullptr; ///< An earlier definition with this name and these members, so compatible.

  const Tag* original() const { return repeats ? repeats : this; }
  bool hasFlexibleArray() const {
    return !fields.empty() && fields.back().type->isArray() && !fields.back().type->hasLength;
  }
};

inline bool Type::isComplete() const {
  if (isRecord() || isEnum()) return tag->isComplete;
  return isArray() ? hasLength : !isVoid();
}
inline uint64_t Type::size() const { return isRecord() ? tag->size : ownSize; }
inline uint32_t Type::alignment() const { return ownAlignment ? ownAlignment : tag->alignment; }

/// The innermost element of an array; any other type itself.
inline QualType baseElement(QualType type) {
  while (type->isArray()) type = type->element;
  return type;
}

/// The element of a vector or a complex number; any other type itself.
inline QualType laneOf(QualType type) { return type->hasLanes() ? type->element : type; }
inline QualType withoutAtomic(QualType type) { return type->isAtomic() ? type->element : type; }

/// The type of an operand when the operation has the type `complex`. A real floating operand stays real, so
/// that no zero is invented to spoil an infinity or the sign of a zero.
inline QualType complexOperandType(QualType operand, QualType complex) {
  return operand->isComplex() || complex->element->isInteger() ? complex : complex->element;
}

/// Whether a value of one type is, bit for bit, the same value of the other. Records are not told apart.
inline bool haveSameRepresentation(QualType first, QualType second) {
  if (first->kind != second->kind) return false;
  if (LLVM_LIKELY(first->kind < TypeKind::BitInt)) return true;
  if (first->isPointer()) return first->isNullptr == second->isNullptr;
  return first->length == second->length &&
         (!first->hasLanes() || haveSameRepresentation(first->element, second->element));
}

bool areCompatible(QualType first, QualType second);

/// The type as C spells it, around `name`.
std::string spell(QualType type, llvm::StringRef name = "");
/// In quotes, and followed by its meaning if it holds typedef names.
std::string diagnosticText(QualType type);

} // namespace trefoil::c
