#include "c/lower/abi_types.h"

namespace trefoil::c {
namespace {

/// The ABIs say nothing of members without a size, nor of arrays of packed structs. Those count as in gcc.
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
      addElements(type, offset);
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

  void addElements(QualType array, uint64_t offset) {
    const uint64_t step = array->element->size();
    if (array->size() == 0) {
      description_.hasGaps |= array->length == 0;
      if (array->hasLength) addPhantom(array->element, offset);
      return;
    }
    add(array->element, offset);
    const size_t firstRepeated = description_.leaves.size();
    for (uint64_t start = step; start < array->size(); start += step) add(array->element, offset + start);
    for (ir::AbiType::Leaf& leaf : llvm::drop_begin(description_.leaves, firstRepeated))
      leaf.mayBeUnaligned = true;
  }

  /// An element that is not there counts for the rest of the word in which it would begin.
  void addPhantom(QualType element, uint64_t offset) {
    if (offset % 8 == 0) return;
    // What could not travel in registers counts as an unaligned word, which cannot either.
    if (offset % 8 + element->size() > 16) return addIntegers(8, offset, offset + 8);
    auto& leaves = description_.leaves;
    const size_t first = leaves.size();
    add(element, offset);
    const auto isBeyond = [&](const ir::AbiType::Leaf& leaf) {
      return leaf.offset >= llvm::alignTo(offset, 8) && leaf.isAligned();
    };
    leaves.erase(std::remove_if(leaves.begin() + first, leaves.end(), isBeyond), leaves.end());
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
      } else if (tag.keyword == TokenKind::Union) {
        description_.hasGaps = true;
        if (tag.size != 0 || offset % 8 != 0) addIntegers(1, offset, offset + 1);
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
