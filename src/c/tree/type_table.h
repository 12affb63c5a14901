#pragma once

#include "c/environment.h"
#include "c/tree/type.h"

#include <llvm/ADT/DenseMap.h>

#include <array>

namespace llvm {
struct fltSemantics;
}

namespace trefoil::c {

/// Makes types, as the target has them.
class TypeTable {
public:
  explicit TypeTable(Environment& env);

  QualType basic(TypeKind kind) const { return &basic_[static_cast<size_t>(kind)]; }
  QualType error() const { return basic(TypeKind::Error); }
  QualType voidType() const { return basic(TypeKind::Void); }
  QualType intType() const { return basic(TypeKind::Int); }
  QualType sizeType() const { return basic(TypeKind::UnsignedLong); }
  QualType pointerDifferenceType() const { return basic(TypeKind::Long); }
  QualType vaList() const { return vaList_; }
  /// The first standard integer type of this size.
  QualType integer(uint64_t size, bool isSigned) const;

  QualType pointerTo(QualType pointee) {
    for (const Type* pointer = pointee->firstPointer; pointer; pointer = pointer->nextPointer)
      if (pointer->element == pointee) return pointer;
    return makePointer(pointee);
  }
  QualType nullptrType();
  QualType bitInteger(uint64_t width, bool isSigned);
  QualType complexOf(QualType element);
  QualType vectorOf(QualType element, uint64_t length, bool isExtVector = false);
  QualType atomicOf(QualType value);
  QualType arrayOf(QualType element, uint64_t length);
  QualType unsizedArrayOf(QualType element) { return makeArray(element); }
  /// `length` is null for `[*]`.
  QualType variableArrayOf(QualType element, Variable* length);
  QualType function(QualType result, llvm::ArrayRef<QualType> parameters, bool hasPrototype, bool isVariadic);
  Tag* makeTag(TokenKind keyword, Name* name, Location location);
  /// A copy that can be given a typedef name or other attributes.
  Type* copy(QualType type);
  /// Gives an enum its underlying type, also under typedef names made before it was complete.
  void setUnderlyingType(Tag& tag, QualType underlying);

  QualType qualified(QualType type, unsigned qualifiers) {
    if (qualifiers == 0 || !type->isArray()) return {type.get(), type.qualifiers() | qualifiers};
    return withElement(type, qualified(type->element, qualifiers));
  }
  /// An array, a pointer or a function, with another element.
  QualType withElement(QualType array, QualType element);
  QualType withoutQualifiers(QualType type);
  /// Joins what two compatible types each know.
  QualType composite(QualType first, QualType second);

private:
  QualType makePointer(QualType pointee);
  Type* makeArray(QualType element);
  QualType intern(const Type& type);
  QualType makeVaListRecord(Name* name, llvm::ArrayRef<Field> fields);
  QualType makeArrayVaList(Names& names);
  QualType makeStructVaList(Names& names);

  Arena& arena_;
  bool isAArch64_;
  std::array<Type, static_cast<size_t>(TypeKind::Float128) + 1> basic_;
  llvm::DenseMap<std::pair<uintptr_t, uint64_t>, const Type*> arrays_;
  /// By kind and flags, element and length.
  llvm::DenseMap<std::tuple<unsigned, uintptr_t, uint64_t>, const Type*> interned_;
  llvm::SmallVector<Type*> incompleteEnums_;
  QualType vaList_;
};

const llvm::fltSemantics& floatFormat(QualType type);

} // namespace trefoil::c
