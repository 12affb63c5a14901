#include "backend/baseline/patterns.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace trefoil::baseline {
namespace {

using llvm::cast;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

/// The one user, if it is in the same block.
const Instruction* onlyUserNearby(const Instruction& instruction) {
  const auto* user = instruction.hasOneUse() ? cast<Instruction>(instruction.user_back()) : nullptr;
  return user && user->getParent() == instruction.getParent() ? user : nullptr;
}

bool isOnlyTested(const Instruction& condition) {
  const Instruction* user = onlyUserNearby(condition);
  return user &&
         (isa<llvm::BranchInst>(user) || (isa<llvm::SelectInst>(user) && user->getOperand(0) == &condition));
}

bool isAddressOfAccess(const llvm::Use& use) {
  return isa<llvm::LoadInst>(use.getUser()) ||
         (isa<llvm::StoreInst>(use.getUser()) && use.getOperandNo() == 1);
}

} // namespace

bool isZeroExtended(const llvm::Value& value) {
  const auto* instruction = dyn_cast<Instruction>(&value);
  if (!instruction) return false;
  if (isa<llvm::LoadInst, llvm::CmpInst, llvm::ZExtInst>(instruction)) return true;
  return isa<llvm::BinaryOperator>(instruction) && value.getType()->isIntegerTy(32);
}

const llvm::Value* sameBitsAs(const Instruction& instruction) {
  switch (instruction.getOpcode()) {
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::Freeze: return instruction.getOperand(0);
  case Instruction::IntToPtr:
  case Instruction::ZExt: {
    const llvm::Value* operand = instruction.getOperand(0);
    return operand->getType()->isIntegerTy(64) || isZeroExtended(*operand) ? operand : nullptr;
  }
  default: return nullptr;
  }
}

std::optional<SimpleAddress> simpleAddressOf(const llvm::GetElementPtrInst& address,
                                             const llvm::DataLayout& layout) {
  SimpleAddress simple;
  int64_t offset = 0;
  for (auto step = llvm::gep_type_begin(address); step != llvm::gep_type_end(address); ++step) {
    const auto* constant = dyn_cast<llvm::ConstantInt>(step.getOperand());
    if (llvm::StructType* record = step.getStructTypeOrNull()) {
      if (!constant) return std::nullopt;
      offset +=
          static_cast<int64_t>(layout.getStructLayout(record)->getElementOffset(constant->getZExtValue()));
      continue;
    }
    const uint64_t stride = step.getIndexedType()->isIntegerTy(8)
                                ? 1
                                : step.getSequentialElementStride(layout).getKnownMinValue();
    if (constant && constant->getValue().isSignedIntN(31) && llvm::isUInt<31>(stride)) {
      offset += constant->getSExtValue() * static_cast<int64_t>(stride);
    } else if (!simple.index && stride <= 8 && llvm::isPowerOf2_64(stride) &&
               step.getOperand()->getType()->isIntegerTy(64)) {
      simple = {step.getOperand(), llvm::Log2_64(stride)};
    } else {
      return std::nullopt;
    }
    if (!llvm::isInt<24>(offset)) return std::nullopt;
  }
  // That leaves room to add the offset of a frame or of a symbol.
  if (!llvm::isInt<24>(offset)) return std::nullopt;
  simple.offset = static_cast<int32_t>(offset);
  return simple;
}

bool isFoldable(const Instruction& instruction, const llvm::DataLayout& layout) {
  switch (instruction.getOpcode()) {
  case Instruction::GetElementPtr:
    return llvm::all_of(instruction.uses(), isAddressOfAccess) &&
           simpleAddressOf(cast<llvm::GetElementPtrInst>(instruction), layout);
  case Instruction::ICmp: return isOnlyTested(instruction);
  case Instruction::FCmp: return llvm::isa_and_present<llvm::BranchInst>(onlyUserNearby(instruction));
  case Instruction::Xor:
    return instruction.getType()->isIntegerTy(1) &&
           llvm::isa_and_present<llvm::BranchInst>(onlyUserNearby(instruction)) &&
           isa<llvm::ConstantInt>(instruction.getOperand(1)) &&
           cast<llvm::ConstantInt>(instruction.getOperand(1))->isOne();
  case Instruction::And: {
    const auto* test = llvm::dyn_cast_if_present<llvm::ICmpInst>(onlyUserNearby(instruction));
    const auto* zero = test ? dyn_cast<llvm::Constant>(test->getOperand(1)) : nullptr;
    return zero && zero->isNullValue() && test->isEquality() &&
           (instruction.getType()->isIntegerTy(32) || instruction.getType()->isIntegerTy(64));
  }
  case Instruction::InsertValue: return true;
  default: return false;
  }
}

Clobbers clobbersOf(const Instruction& instruction, const Unit& unit) {
  const auto* call = dyn_cast<llvm::CallInst>(&instruction);
  if (!call || call->isInlineAsm()) return Clobbers::Nothing;
  switch (call->getIntrinsicID()) {
  case llvm::Intrinsic::not_intrinsic: break;
  case llvm::Intrinsic::memcpy:
  case llvm::Intrinsic::memset: {
    const auto* size = dyn_cast<llvm::ConstantInt>(call->getArgOperand(2));
    const bool isKnown =
        size && (isa<llvm::MemCpyInst>(call) || isa<llvm::ConstantInt>(call->getArgOperand(1)));
    return isKnown && size->getZExtValue() <= MaxInlineBytes ? Clobbers::Nothing : Clobbers::CallerSaved;
  }
  case llvm::Intrinsic::memmove: return Clobbers::CallerSaved;
  case llvm::Intrinsic::threadlocal_address:
    return unit.options.forJit || unit.relocation == Relocation::SharedLibrary ? Clobbers::CallerSaved
                                                                               : Clobbers::Nothing;
  default: return Clobbers::Nothing;
  }
  if (call->getCallingConv() == llvm::CallingConv::PreserveMost) return Clobbers::Vectors;
  return call->getCallingConv() == llvm::CallingConv::C ? Clobbers::CallerSaved : Clobbers::Everything;
}

} // namespace trefoil::baseline
