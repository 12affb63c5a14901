// The Procedure Call Standard for the Arm 64-bit Architecture (AAPCS64). An aggregate of up to four like
// floating-point numbers or vectors takes a vector register for each. Any other of up to 16 bytes takes one
// or two general registers, and a larger one goes by address.
//
// No registers are counted here: LLVM puts all of an array in consecutive registers, or else all on the
// stack.

#include "ir/abi/aarch64.h"

#include "ir/abi/parts.h"

namespace trefoil::ir::aarch64 {
namespace {

using Way = Passing::Way;

constexpr uint64_t MaxHomogeneousMembers = 4;

bool takesVectorRegister(const llvm::Type* leaf) {
  return leaf->isFloatingPointTy() || (leaf->isVectorTy() && (sizeOf(leaf) == 8 || sizeOf(leaf) == 16));
}

/// The type of each member of a homogeneous aggregate, or else null.
llvm::Type* homogeneousMember(const AbiType& type) {
  if (type.leaves.empty() || type.hasGaps) return nullptr;
  llvm::Type* first = type.leaves[0].type;
  const auto isAlike = [&](const AbiType::Leaf& leaf) {
    return takesVectorRegister(leaf.type) && sizeOf(leaf.type) == sizeOf(first) &&
           leaf.type->isVectorTy() == first->isVectorTy();
  };
  return type.size <= MaxHomogeneousMembers * sizeOf(first) && llvm::all_of(type.leaves, isAlike)
             ? registerType(first)
             : nullptr;
}

/// An alignment given to an aggregate as a whole does not count.
llvm::Align slotAlignmentOf(const AbiType& type) {
  return std::clamp(type.scalar || type.isComplex ? type.alignment : type.memberAlignment, llvm::Align(8),
                    llvm::Align(16));
}

/// LLVM starts an i128 at an even register.
llvm::Type* generalRegistersFor(llvm::LLVMContext& context, const AbiType& type) {
  llvm::Type* word = llvm::Type::getInt64Ty(context);
  if (type.size <= 8) return word;
  if (slotAlignmentOf(type) == 16) return llvm::Type::getInt128Ty(context);
  return llvm::ArrayType::get(word, 2);
}

Passing pass(llvm::LLVMContext& context, const AbiType& type, bool isResult) {
  if (llvm::Type* member = homogeneousMember(type)) {
    Passing passing(Way::InParts, type, {{0, llvm::ArrayType::get(member, type.size / sizeOf(member))}});
    if (!isResult) passing.slotAlignment = slotAlignmentOf(type);
    return passing;
  }
  if (type.size > 16) return {isResult ? Way::InMemory : Way::ByAddress, type};
  if (!type.isComposite() && (!type.scalar->isVectorTy() || takesVectorRegister(type.scalar))) {
    llvm::Type* part = registerType(type.scalar);
    return {part == type.scalar ? Way::Scalar : Way::InParts, type, {{0, part}}};
  }
  if (type.size == 0) return {Way::InParts, type};
  return {Way::InParts, type, {{0, generalRegistersFor(context, type)}}};
}

/// The members of a va_list. An offset counts up to 0 from below the end of the saved registers.
enum ListMember : uint8_t {
  StackArea = 0,
  GeneralEnd = 8,
  VectorEnd = 16,
  GeneralOffset = 24,
  VectorOffset = 28
};

/// How an argument lies among the registers that the prologue saved.
struct SavedArgument {
  llvm::Type* member = nullptr; ///< Of each vector register; null for general registers.
  uint64_t size;                ///< On the stack.
  llvm::Align alignment;

  uint64_t memberCount() const { return size / sizeOf(member); }
  uint64_t savedSize() const { return member ? memberCount() * 16 : llvm::alignTo(size, 8); }
};

SavedArgument savedFormOf(const AbiType& type, const Passing& passing) {
  if (passing.way == Way::ByAddress) return {nullptr, 8, llvm::Align(8)};
  llvm::Type* part = passing.parts[0].type;
  llvm::Type* member = part->isArrayTy() ? part->getArrayElementType() : part;
  return {takesVectorRegister(member) ? member : nullptr, type.size, slotAlignmentOf(type)};
}

/// The members of a homogeneous aggregate were saved 16 bytes apart.
llvm::Value* gatherMembers(FunctionBuilder& builder, llvm::Value* first, const SavedArgument& saved) {
  const Address whole = builder.makeTemporary(saved.size, saved.alignment);
  for (uint64_t index = 0; index < saved.memberCount(); ++index)
    storePart(builder, whole, saved.size, {index * sizeOf(saved.member), saved.member},
              builder.CreateLoad(saved.member, builder.CreatePtrAdd(first, builder.getInt64(index * 16))));
  return whole.pointer;
}

llvm::Value* takeArgument(FunctionBuilder& builder, llvm::Value* list, const SavedArgument& saved) {
  const auto memberOf = [&](ListMember member) {
    return builder.offsetInside({list, llvm::Align(8)}, member).pointer;
  };
  llvm::Value* cursor = memberOf(saved.member ? VectorOffset : GeneralOffset);
  llvm::Value* offset = builder.CreateLoad(builder.getInt32Ty(), cursor);
  if (!saved.member && saved.alignment == 16)
    offset = builder.CreateAnd(builder.CreateAdd(offset, builder.getInt32(15)), builder.getInt32(-16));
  llvm::Value* next = builder.CreateAdd(offset, builder.getInt32(saved.savedSize()));
  // Once an argument has gone on the stack, the registers of its kind that are left stay unused.
  builder.CreateStore(builder.CreateBinaryIntrinsic(llvm::Intrinsic::smin, next, builder.getInt32(0)),
                      cursor);

  JumpTarget inRegisters{"va_arg.registers"};
  JumpTarget onStack{"va_arg.stack"};
  Join join(builder, "va_arg.end");
  builder.branch(builder.CreateICmpSLE(next, builder.getInt32(0)), inRegisters, onStack);
  if (builder.place(inRegisters)) {
    llvm::Value* end =
        builder.CreateLoad(builder.getPtrTy(), memberOf(saved.member ? VectorEnd : GeneralEnd));
    llvm::Value* first = builder.CreatePtrAdd(end, offset);
    join.add(saved.member && saved.memberCount() > 1 ? gatherMembers(builder, first, saved) : first);
  }
  if (builder.place(onStack))
    join.add(takeStackArgument(builder, memberOf(StackArea), saved.size, saved.alignment));
  return join.finish(builder.getPtrTy());
}

} // namespace

void classify(llvm::LLVMContext& context, const AbiType& result, llvm::ArrayRef<AbiType> arguments,
              Signature& signature) {
  signature.result = pass(context, result, /*isResult=*/true);
  for (const AbiType& argument : arguments)
    signature.arguments.push_back(pass(context, argument, /*isResult=*/false));
}

Address emitVaArg(FunctionBuilder& builder, llvm::Value* list, const AbiType& type) {
  if (type.size == 0) return builder.makeTemporary(type.size, type.alignment);
  const Passing passing = pass(builder.getContext(), type, /*isResult=*/false);
  llvm::Value* address = takeArgument(builder, list, savedFormOf(type, passing));
  if (passing.way == Way::ByAddress) address = builder.CreateLoad(builder.getPtrTy(), address);
  return {address, std::min(type.alignment, llvm::Align(8))};
}

} // namespace trefoil::ir::aarch64
