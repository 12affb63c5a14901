// The System V calling convention for x86-64. An aggregate of up to 16 bytes travels as one or two
// "eightbytes", each in a general or a vector register according to what it holds. A larger one
// travels in a register only if it is a single vector.

#include "ir/abi/x86_64.h"

#include "ir/abi/parts.h"

namespace trefoil::ir::x86_64 {
namespace {

constexpr unsigned GeneralRegisters = 6;
constexpr unsigned VectorRegisters = 8;
/// A variadic function saves only so much of each vector register.
constexpr unsigned SavedVectorSize = 16;

using Way = Passing::Way;

/// An "Up" class continues the register of the eightbyte before it.
enum class Class : uint8_t { None, SseUp, Sse, X87, X87Up, Integer, Memory };

Class merge(Class first, Class second) {
  const auto [lower, higher] = std::minmax(first, second);
  const bool mixesX87 =
      lower != Class::None && lower != higher && (higher == Class::X87 || higher == Class::X87Up);
  return mixesX87 ? Class::Memory : higher;
}

/// The class of a leaf's first eightbyte. The ABI leaves small vectors open, so they go as gcc has them.
Class classOf(llvm::Type* leaf) {
  if (leaf->isX86_FP80Ty()) return Class::X87;
  if (!leaf->isVectorTy()) return leaf->isFloatingPointTy() ? Class::Sse : Class::Integer;
  llvm::Type* element = leaf->getScalarType();
  if (element->isIntegerTy(128) && sizeOf(leaf) > 16) return Class::Memory;
  if (element->isIntegerTy()) return sizeOf(leaf) < 8 ? Class::Integer : Class::Sse;
  return isLoneFloatVector(leaf) || sizeOf(element) > 8 ? Class::Memory : Class::Sse;
}

struct Eightbyte {
  Class kind = Class::None;
  uint64_t usedBytes = 0;
  llvm::Type* widest = nullptr; ///< Of the leaves that begin here and fill it.

  void add(Class other, uint64_t end, llvm::Type* filling) {
    kind = merge(kind, other);
    usedBytes = std::max(usedBytes, end);
    if (filling && (!widest || sizeOf(filling) > sizeOf(widest))) widest = filling;
  }

  llvm::Type* type(llvm::LLVMContext& context, bool isContinued) const {
    if (kind == Class::Integer)
      return widest && widest->isPointerTy() ? widest : llvm::Type::getIntNTy(context, usedBytes * 8);
    if (isContinued) return registerType(widest);
    if (widest) return llvm::Type::getDoubleTy(context);
    llvm::Type* single = llvm::Type::getFloatTy(context);
    return usedBytes <= 4 ? single : llvm::FixedVectorType::get(single, 2);
  }
};
using Eightbytes = llvm::SmallVector<Eightbyte, 2>;

/// Empty if a leaf is not aligned.
Eightbytes eightbytesOf(llvm::ArrayRef<AbiType::Leaf> leaves, uint64_t wholeSize) {
  Eightbytes eightbytes(llvm::divideCeil(wholeSize, 8));
  for (const AbiType::Leaf& leaf : leaves) {
    if (!leaf.isAligned()) return {};
    const uint64_t size = sizeOf(leaf.type);
    const uint64_t end = leaf.offset + size;
    Class kind = classOf(leaf.type);
    for (uint64_t start = llvm::alignDown(leaf.offset, 8); start < std::min(end, wholeSize); start += 8) {
      eightbytes[start / 8].add(kind, std::min<uint64_t>(end - start, 8),
                                start == leaf.offset && size >= 8 ? leaf.type : nullptr);
      if (kind == Class::X87) kind = Class::X87Up;
      if (size >= 16 && kind == Class::Sse) kind = Class::SseUp;
    }
  }
  return eightbytes;
}

bool fitsRegisters(llvm::ArrayRef<Eightbyte> eightbytes, bool isResult) {
  if (eightbytes.empty() || std::ranges::count(eightbytes, Class::Memory, &Eightbyte::kind)) return false;
  const Class first = eightbytes.front().kind;
  if (eightbytes.size() > 2)
    return first == Class::Sse && llvm::all_of(eightbytes.drop_front(), [](const Eightbyte& next) {
             return next.kind == Class::SseUp;
           });
  return (first == Class::X87) == (eightbytes.back().kind == Class::X87Up) &&
         (first != Class::X87 || isResult);
}

Passing passLeaves(const AbiType& type, llvm::ArrayRef<AbiType::Leaf> leaves, bool isResult,
                   unsigned vectorRegisterSize) {
  if (type.size == 0) return {Way::InParts, type};
  if (type.size > vectorRegisterSize) return {Way::InMemory, type};
  const Eightbytes eightbytes = eightbytesOf(leaves, type.size);
  if (!fitsRegisters(eightbytes, isResult)) return {Way::InMemory, type};

  Passing passing(Way::InParts, type);
  const Class first = eightbytes.front().kind;
  const Class last = eightbytes.back().kind;
  const bool isOneRegister = first == Class::X87 || (first == Class::Sse && last == Class::SseUp);
  for (const auto [index, eightbyte] : llvm::enumerate(eightbytes))
    if (eightbyte.kind != Class::None && (index == 0 || !isOneRegister))
      passing.parts.push_back({index * 8, eightbyte.kind == Class::SseUp
                                              ? llvm::Type::getDoubleTy(leaves[0].type->getContext())
                                              : eightbyte.type(leaves[0].type->getContext(), isOneRegister)});
  if (passing.parts.size() == 1 && passing.parts[0].type == type.scalar) passing.way = Way::Scalar;
  return passing;
}

Passing pass(const AbiType& type, bool isResult, unsigned vectorRegisterSize) {
  if (type.isComplex && isResult && type.leaves[0].type->isX86_FP80Ty())
    return {Way::InParts, type, type.leaves};
  if (type.isComposite()) return passLeaves(type, type.leaves, isResult, vectorRegisterSize);
  if (type.scalar->isVectorTy()) return passLeaves(type, {{0, type.scalar}}, isResult, vectorRegisterSize);
  if (type.size > 8 && type.alignment == 8) { // A wide _BitInt goes as an array of words.
    llvm::Type* word = llvm::Type::getInt64Ty(type.scalar->getContext());
    return type.size == 16 ? Passing(Way::InParts, type, {{0, word}, {8, word}})
                           : Passing(Way::InMemory, type);
  }
  Passing passing(Way::Scalar, type, {{0, type.scalar}});
  if (type.scalar->isIntegerTy() && type.scalar->getIntegerBitWidth() < 32)
    passing.extension = type.isSigned ? llvm::Attribute::SExt : llvm::Attribute::ZExt;
  return passing;
}

struct Registers {
  unsigned general = 0;
  unsigned vector = 0;
};

Registers registersFor(const Passing& passing) {
  Registers needed;
  for (const AbiType::Leaf& part : passing.parts) {
    const llvm::Type* type = part.type;
    if (type->isIntOrPtrTy())
      needed.general += type->isIntegerTy(128) ? 2 : 1;
    else if (!type->isX86_FP80Ty())
      ++needed.vector;
  }
  return needed;
}

/// The members of a va_list.
enum ListMember : uint8_t { GeneralOffset = 0, VectorOffset = 4, StackArea = 8, RegisterArea = 16 };

llvm::Value* memberOf(FunctionBuilder& builder, llvm::Value* list, ListMember member) {
  return builder.offsetInside({list, llvm::Align(8)}, member).pointer;
}

llvm::Value* takeFromStack(FunctionBuilder& builder, llvm::Value* list, const AbiType& type) {
  return takeStackArgument(builder, memberOf(builder, list, StackArea), type.size, type.alignment);
}

/// The prologue saved the general registers 8 bytes apart, and after them the vector registers 16 apart.
llvm::Value* takeFromRegisters(FunctionBuilder& builder, llvm::Value* list, const Passing& passing) {
  llvm::Value* area = builder.CreateLoad(builder.getPtrTy(), memberOf(builder, list, RegisterArea));
  const auto take = [&](llvm::Type* type) {
    llvm::Value* member = memberOf(builder, list, type->isIntOrPtrTy() ? GeneralOffset : VectorOffset);
    llvm::Value* offset = builder.CreateLoad(builder.getInt32Ty(), member);
    builder.CreateStore(
        builder.CreateAdd(offset, builder.getInt32(type->isIntOrPtrTy() && !type->isIntegerTy(128) ? 8 : 16)),
        member);
    return builder.CreatePtrAdd(area, offset);
  };
  if (passing.way == Way::Scalar) return take(passing.parts[0].type);

  const Address whole = builder.makeTemporary(passing.size, passing.alignment);
  for (const AbiType::Leaf& part : passing.parts)
    storePart(builder, whole, passing.size, part,
              builder.CreateAlignedLoad(part.type, take(part.type), llvm::Align(8)));
  return whole.pointer;
}

} // namespace

void classify(const AbiType& result, llvm::ArrayRef<AbiType> arguments, size_t namedCount,
              unsigned vectorRegisterSize, Signature& signature) {
  signature.result = pass(result, /*isResult=*/true, vectorRegisterSize);
  Registers used{.general = signature.result.way == Way::InMemory};
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    Passing& passing = signature.arguments.emplace_back(
        pass(argument, /*isResult=*/false, index < namedCount ? vectorRegisterSize : SavedVectorSize));
    const Registers needed = registersFor(passing);
    if (used.general + needed.general <= GeneralRegisters && used.vector + needed.vector <= VectorRegisters) {
      used = {used.general + needed.general, used.vector + needed.vector};
    } else if (passing.way == Way::InParts) {
      // An aggregate is never split between registers and the stack. LLVM sees to scalars itself.
      passing.way = Way::InMemory;
      passing.parts.clear();
    }
  }
}

Address emitVaArg(FunctionBuilder& builder, llvm::Value* list, const AbiType& type) {
  const Passing passing = pass(type, /*isResult=*/false, SavedVectorSize);
  const Registers needed = registersFor(passing);
  const llvm::Align alignment = std::min(type.alignment, llvm::Align(8));
  if (passing.way == Way::InParts && passing.parts.empty())
    return builder.makeTemporary(type.size, type.alignment);
  if (needed.general + needed.vector == 0) return {takeFromStack(builder, list, type), alignment};

  llvm::Value* fits = nullptr;
  const auto require = [&](ListMember member, unsigned lastOffset) {
    llvm::Value* hasRoom =
        builder.CreateICmpULE(builder.CreateLoad(builder.getInt32Ty(), memberOf(builder, list, member)),
                              builder.getInt32(lastOffset));
    fits = fits ? builder.CreateAnd(fits, hasRoom) : hasRoom;
  };
  if (needed.general) require(GeneralOffset, (GeneralRegisters - needed.general) * 8);
  if (needed.vector) require(VectorOffset, GeneralRegisters * 8 + (VectorRegisters - needed.vector) * 16);

  JumpTarget inRegisters{"va_arg.registers"};
  JumpTarget onStack{"va_arg.stack"};
  Join join(builder, "va_arg.end");
  builder.branch(fits, inRegisters, onStack);
  if (builder.place(inRegisters)) join.add(takeFromRegisters(builder, list, passing));
  if (builder.place(onStack)) join.add(takeFromStack(builder, list, type));
  return {join.finish(builder.getPtrTy()), alignment};
}

} // namespace trefoil::ir::x86_64
