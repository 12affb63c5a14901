// The System V calling convention for x86-64. An aggregate of up to 16 bytes travels as one or two
// "eightbytes", each in a general or a vector register according to what it holds.

#include "ir/abi/x86_64.h"

namespace trefoil::ir::x86_64 {
namespace {

constexpr unsigned GeneralRegisters = 6;
constexpr unsigned VectorRegisters = 8;

enum class Class : uint8_t { None, Sse, X87, X87Up, Integer, Memory };

Class merge(Class first, Class second) {
  const auto [lower, higher] = std::minmax(first, second);
  const bool mixesX87 = lower != Class::None && lower != higher && higher < Class::Integer;
  return mixesX87 ? Class::Memory : higher;
}

struct Eightbyte {
  Class kind = Class::None;
  uint64_t usedBytes = 0;
  llvm::Type* whole = nullptr; ///< A leaf that fills it.

  void add(Class other, uint64_t end, llvm::Type* filling) {
    kind = merge(kind, other);
    usedBytes = std::max(usedBytes, end);
    if (filling) whole = filling;
  }

  llvm::Type* type(llvm::LLVMContext& context) const {
    if (kind == Class::Integer)
      return whole && whole->isPointerTy() ? whole : llvm::Type::getIntNTy(context, usedBytes * 8);
    if (whole) return whole;
    llvm::Type* single = llvm::Type::getFloatTy(context);
    return usedBytes <= 4 ? single : llvm::FixedVectorType::get(single, 2);
  }
};

uint64_t sizeOfLeaf(const llvm::Type* type) {
  return type->isPointerTy() ? 8 : llvm::PowerOf2Ceil(llvm::divideCeil(type->getScalarSizeInBits(), 8));
}

Passing passScalar(const AbiType& type) {
  Passing passing{Passing::Way::Scalar, type.size, type.alignment, llvm::Attribute::None, {{0, type.scalar}}};
  if (type.scalar->isIntegerTy() && type.size < 4)
    passing.extension = type.isSigned ? llvm::Attribute::SExt : llvm::Attribute::ZExt;
  return passing;
}

Passing passAggregate(const AbiType& type, bool isResult) {
  Passing passing{Passing::Way::InMemory, type.size, type.alignment};
  if (type.size > 16) return passing;
  std::array<Eightbyte, 2> eightbytes;
  for (const auto& [offset, leaf] : type.leaves) {
    const uint64_t size = sizeOfLeaf(leaf);
    if (offset % size != 0) return passing;
    const Class kind = leaf->isX86_FP80Ty()        ? Class::X87
                       : leaf->isFloatingPointTy() ? Class::Sse
                                                   : Class::Integer;
    eightbytes[offset / 8].add(kind, std::min<uint64_t>(offset % 8 + size, 8), size >= 8 ? leaf : nullptr);
    if (size == 16) eightbytes[1].add(kind == Class::X87 ? Class::X87Up : kind, 8, nullptr);
  }
  const auto& [low, high] = eightbytes;
  if (low.kind == Class::Memory || high.kind == Class::Memory ||
      (low.kind == Class::X87) != (high.kind == Class::X87Up) || (low.kind == Class::X87 && !isResult))
    return passing;

  passing.way = Passing::Way::InParts;
  for (const auto [index, eightbyte] : llvm::enumerate(eightbytes))
    if (eightbyte.kind != Class::None && eightbyte.kind != Class::X87Up)
      passing.parts.push_back({index * 8, eightbyte.type(type.leaves[0].type->getContext())});
  return passing;
}

Passing pass(const AbiType& type, bool isResult) {
  return type.scalar ? passScalar(type) : passAggregate(type, isResult);
}

struct Registers {
  unsigned general = 0;
  unsigned vector = 0;
};

Registers registersFor(const Passing& passing) {
  Registers needed;
  for (const auto& [offset, type] : passing.parts) {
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
  llvm::Value* member = memberOf(builder, list, StackArea);
  llvm::Value* address = builder.CreateLoad(builder.getPtrTy(), member);
  if (const uint64_t alignment = type.alignment.value(); alignment > 8)
    address = builder.CreateIntrinsic(
        builder.getPtrTy(), llvm::Intrinsic::ptrmask,
        {builder.CreatePtrAdd(address, builder.getInt64(alignment - 1)), builder.getInt64(-alignment)});
  builder.CreateStore(builder.CreatePtrAdd(address, builder.getInt64(llvm::alignTo(type.size, 8))), member);
  return address;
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
  if (passing.way == Passing::Way::Scalar) return take(passing.parts[0].type);

  const Address whole = builder.makeTemporary(passing.size, passing.alignment);
  for (const auto& [offset, type] : passing.parts) {
    const Address part = builder.offsetInside(whole, offset);
    builder.CreateAlignedStore(builder.CreateAlignedLoad(type, take(type), llvm::Align(8)), part.pointer,
                               part.alignment);
  }
  return whole.pointer;
}

} // namespace

void classify(const AbiType& result, llvm::ArrayRef<AbiType> arguments, Signature& signature) {
  signature.result = pass(result, /*isResult=*/true);
  Registers used{.general = signature.result.way == Passing::Way::InMemory};
  for (const AbiType& argument : arguments) {
    Passing& passing = signature.arguments.emplace_back(pass(argument, /*isResult=*/false));
    const Registers needed = registersFor(passing);
    if (used.general + needed.general <= GeneralRegisters && used.vector + needed.vector <= VectorRegisters) {
      used = {used.general + needed.general, used.vector + needed.vector};
    } else if (passing.way == Passing::Way::InParts) {
      // An aggregate is never split between registers and the stack. LLVM sees to scalars itself.
      passing.way = Passing::Way::InMemory;
      passing.parts.clear();
    }
  }
}

Address emitVaArg(FunctionBuilder& builder, llvm::Value* list, const AbiType& type) {
  const Passing passing = pass(type, /*isResult=*/false);
  const Registers needed = registersFor(passing);
  const llvm::Align alignment = std::min(type.alignment, llvm::Align(8));
  if (passing.way == Passing::Way::InParts && passing.parts.empty())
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
