#include "c/lower/abi_types.h"

namespace trefoil::c {
namespace {

class LeafFinder {
public:
  LeafFinder(const TypeLowering& types, ir::AbiType& description)
      : types_(types), description_(description) {}

  void add(QualType type, uint64_t offset) {
    if (type->isRecord()) return addMembers(*type->tag, offset);
    if (type->isAtomic()) {
      description_.hasGaps |= type->size() != type->element->size();
      add(type->element, offset);
    } else if (type->isArray() || type->isComplex()) {
      description_.hasGaps |= type->length == 0;
      const uint64_t step = type->element->size();
      for (uint64_t start = 0; start < type->size(); start += step) add(type->element, offset + start);
    } else if (type->isBitInt() && type->size() > 8) {
      addIntegers(8, offset, offset + type->size());
    } else {
      description_.leaves.push_back({offset, types_.storedType(type)});
    }
  }

private:
  void addIntegers(unsigned size, uint64_t begin, uint64_t end) {
    for (; begin < end; begin += size)
      description_.leaves.push_back({begin, llvm::Type::getIntNTy(types_.context(), size * 8)});
  }

  void addMembers(const Tag& tag, uint64_t offset) {
    uint64_t filled = 0;
    for (const Field& field : tag.fields) {
      const uint64_t start = offset + field.offset;
      if (!field.isBitField) {
        add(field.type, start);
        const uint64_t size = field.type->size();
        filled = tag.keyword == TokenKind::Union ? std::max(filled, size) : filled + size;
      } else if (field.width != 0) {
        addIntegers(1, start + field.firstBit / 8, start + llvm::divideCeil(field.firstBit + field.width, 8));
      }
    }
    description_.hasGaps |= filled != tag.size;
  }

  const TypeLowering& types_;
  ir::AbiType& description_;
};

ir::AbiType describeValue(const TypeLowering& types, QualType type) {
  const uint64_t alignment = type->isBitInt()    ? type->alignment()
                             : type->isComplex() ? type->size() / 2
                                                 : type->size();
  ir::AbiType description{types.valueType(type), type->isSigned, type->size(), llvm::Align(alignment)};
  description.isComplex = type->isComplex();
  if (description.isComplex) LeafFinder(types, description).add(type, 0);
  return description;
}

ir::AbiType describeRecord(const TypeLowering& types, const Tag& tag) {
  ir::AbiType description{nullptr, false, tag.size, llvm::Align(tag.alignment)};
  if (tag.size > ir::AbiType::MaxInspectedSize) return description;
  for (const Field& field : tag.fields)
    description.memberAlignment =
        std::max(description.memberAlignment, llvm::MaybeAlign(field.alignment).valueOrOne());
  LeafFinder(types, description)
      .add(tag.isTransparent && !tag.fields.empty() ? tag.fields[0].type : tag.type, 0);
  return description;
}

} // namespace

ir::AbiType describeForCalls(const TypeLowering& types, QualType type) {
  return type->isRecord() ? describeRecord(types, *type->tag) : describeValue(types, type);
}

} // namespace trefoil::c
