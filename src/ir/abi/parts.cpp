#include "ir/abi/parts.h"

namespace trefoil::ir {
namespace {

/// An integer may have any number of bytes, and is read without padding.
bool fitsIn(const llvm::Type* part, uint64_t room) {
  return (part->isIntegerTy() ? llvm::divideCeil(part->getIntegerBitWidth(), 8) : sizeOf(part)) <= room;
}

} // namespace

uint64_t sizeOf(const llvm::Type* type) {
  if (type->isPointerTy()) return 8;
  if (type->isArrayTy()) return type->getArrayNumElements() * sizeOf(type->getArrayElementType());
  return llvm::PowerOf2Ceil(llvm::divideCeil(type->getPrimitiveSizeInBits().getFixedValue(), 8));
}

bool AbiType::Leaf::isAligned() const { return mayBeUnaligned || offset % sizeOf(type) == 0; }

bool isLoneFloatVector(const llvm::Type* type) {
  return type->isVectorTy() && type->isFPOrFPVectorTy() && sizeOf(type) == sizeOf(type->getScalarType());
}

llvm::Type* registerType(llvm::Type* leaf) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(leaf);
  if (!vector || (llvm::isPowerOf2_32(vector->getNumElements()) && vector->getScalarSizeInBits() <= 64))
    return leaf;
  return llvm::FixedVectorType::get(llvm::Type::getInt32Ty(leaf->getContext()), sizeOf(leaf) / 4);
}

llvm::Value* loadPart(FunctionBuilder& builder, Address whole, uint64_t size, const AbiType::Leaf& part) {
  Address from = builder.offsetInside(whole, part.offset);
  if (const uint64_t room = size - part.offset; !fitsIn(part.type, room)) {
    const Address padded = builder.makeTemporary(sizeOf(part.type), llvm::Align(8));
    builder.CreateMemCpy(padded.pointer, padded.alignment, from.pointer, from.alignment, room);
    from = padded;
  }
  return builder.CreateAlignedLoad(part.type, from.pointer, from.alignment);
}

void storePart(FunctionBuilder& builder, Address whole, uint64_t size, const AbiType::Leaf& part,
               llvm::Value* value) {
  const Address to = builder.offsetInside(whole, part.offset);
  const uint64_t room = size - part.offset;
  const bool fits = fitsIn(part.type, room);
  const Address padded = fits ? to : builder.makeTemporary(sizeOf(part.type), llvm::Align(8));
  builder.CreateAlignedStore(value, padded.pointer, padded.alignment);
  if (!fits) builder.CreateMemCpy(to.pointer, to.alignment, padded.pointer, padded.alignment, room);
}

llvm::Value* takeStackArgument(FunctionBuilder& builder, llvm::Value* cursor, uint64_t size,
                               llvm::Align alignment) {
  llvm::Value* address = builder.CreateLoad(builder.getPtrTy(), cursor);
  if (const uint64_t step = alignment.value(); step > 8)
    address = builder.CreateIntrinsic(
        builder.getPtrTy(), llvm::Intrinsic::ptrmask,
        {builder.CreatePtrAdd(address, builder.getInt64(step - 1)), builder.getInt64(-step)});
  builder.CreateStore(builder.CreatePtrAdd(address, builder.getInt64(llvm::alignTo(size, 8))), cursor);
  return address;
}

} // namespace trefoil::ir
