// The builtins that concern control, the stack and memory.

#include "c/lower/builtins/call.h"
#include "c/lower/constants.h"
#include "c/lower/places.h"
#include "c/lower/values.h"
#include "c/tree/side_effects.h"

#include <llvm/IR/InlineAsm.h>

namespace trefoil::c {
namespace {

using enum Builtin;
namespace intrinsic = llvm::Intrinsic;

bool isOptimizing(const BuiltinEmission& out) { return out.state.module.env.code.isOptimizing(); }

/// A number that is not constant yet may become so once the function is inlined.
llvm::Value* emitConstantTest(const BuiltinEmission& out) {
  const Expr& operand = *out.call.arguments[0];
  llvm::Constant* answer = lowerConstant(out.state.module, out.call);
  if (answer->isOneValue() || !isOptimizing(out) || !operand.type->isArithmetic() ||
      mayHaveSideEffects(operand))
    return answer;
  llvm::Value* value = emitScalar(out.state, operand);
  return out.builder.CreateZExt(
      out.builder.CreateIntrinsic(out.builder.getInt1Ty(), intrinsic::is_constant, value), answer->getType());
}

/// The checker has answered for an operand with side effects.
llvm::Value* emitObjectSize(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* pointer = emitScalar(out.state, *out.call.arguments[0]);
  return out.intrinsic(intrinsic::objectsize,
                       {pointer, builder.getInt1(out.constantAt(1) & 2), builder.getTrue(),
                        builder.getInt1(out.id == DynamicObjectSize)});
}

llvm::Value* emitExpectation(const BuiltinEmission& out) {
  if (!isOptimizing(out) || llvm::isa<llvm::Constant>(out.operands[0])) return out.operands[0];
  if (out.id == Expect) return out.intrinsic(intrinsic::expect, out.operands);
  return out.intrinsic(
      intrinsic::expect_with_probability,
      {out.operands[0], out.operands[1], lowerConstant(out.state.module, *out.call.arguments[2])});
}

void emitAssumption(const BuiltinEmission& out) {
  const Expr& condition = *out.call.arguments[0];
  if (isOptimizing(out) && !mayHaveSideEffects(condition))
    out.builder.CreateAssumption(emitScalar(out.state, condition));
}

llvm::Value* emitAlignmentPromise(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  if (!isOptimizing(out)) return out.operands[0];
  llvm::Value* offset = out.operands.size() > 2 ? builder.CreateIntCast(out.operands[2], builder.getInt64Ty(),
                                                                        out.typeAt(2)->isSigned)
                                                : nullptr;
  builder.CreateAlignmentAssumption(builder.function().getDataLayout(), out.operands[0], out.operands[1],
                                    offset);
  return out.operands[0];
}

/// A pointer is moved and not rebuilt from a number, so that it keeps its origin.
llvm::Value* emitAlignment(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* value = out.operands[0];
  const bool isPointer = value->getType()->isPointerTy();
  llvm::Value* number = isPointer ? builder.CreatePtrToInt(value, builder.getInt64Ty()) : value;
  llvm::Value* lowBits = builder.CreateSub(builder.CreateZExtOrTrunc(out.operands[1], number->getType()),
                                           llvm::ConstantInt::get(number->getType(), 1));
  if (out.id == IsAligned) return builder.CreateIsNull(builder.CreateAnd(number, lowBits));
  if (out.id == AlignUp)
    value = isPointer ? builder.CreatePtrAdd(value, lowBits) : builder.CreateAdd(value, lowBits);
  llvm::Value* mask = builder.CreateNot(lowBits);
  return isPointer ? out.intrinsic(intrinsic::ptrmask, {value, mask}) : builder.CreateAnd(value, mask);
}

llvm::Value* emitAlloca(const BuiltinEmission& out) {
  constexpr uint64_t StackAlignment = 16;
  llvm::AllocaInst* bytes = out.builder.CreateAlloca(out.builder.getInt8Ty(), out.operands[0]);
  bytes->setAlignment(llvm::Align(out.id == Alloca ? StackAlignment : out.constantAt(1) / 8));
  return bytes;
}

llvm::Value* emitNontemporal(const BuiltinEmission& out) {
  const QualType type = out.call.arguments.back()->type->element;
  const Place place{type, {out.operands.back(), alignmentOf(type)}};
  llvm::Value* result = nullptr;
  if (out.id == NontemporalLoad)
    result = load(out.state, place);
  else
    store(out.state, place, out.operands[0]);
  for (llvm::Instruction& instruction : llvm::reverse(*out.builder.GetInsertBlock())) {
    if (!instruction.mayReadOrWriteMemory()) continue;
    markNontemporal(instruction);
    break;
  }
  return result;
}

/// The buffer holds the frame's address, the place to go on at, which LLVM fills in, and the stack pointer.
llvm::Value* emitSetJump(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* buffer = out.operands[0];
  builder.CreateStore(
      builder.CreateIntrinsic(builder.getPtrTy(), intrinsic::frameaddress, builder.getInt32(0)), buffer);
  llvm::Value* third = builder.CreateConstInBoundsGEP1_64(builder.getPtrTy(), buffer, 2);
  builder.CreateStore(builder.CreateStackSave(), third);
  return out.intrinsic(intrinsic::eh_sjlj_setjmp, buffer);
}

/// LLVM restores the frame pointer first, so it must not be left to find the buffer through that.
void emitLongJump(const BuiltinEmission& out) {
  llvm::Type* pointer = out.builder.getPtrTy();
  llvm::InlineAsm* conceal =
      llvm::InlineAsm::get(llvm::FunctionType::get(pointer, pointer, false), "", "=r,0",
                           /*hasSideEffects=*/true);
  out.intrinsic(intrinsic::eh_sjlj_longjmp, out.builder.CreateCall(conceal, out.operands[0]));
  out.builder.cutOff();
}

void emitEffect(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  const llvm::ArrayRef operands = out.operands;
  switch (out.id) {
  case Assume: return emitAssumption(out);
  case Trap: out.intrinsic(intrinsic::trap, {}); return builder.cutOff();
  case LongJump: return emitLongJump(out);
  case Unreachable: return builder.cutOff();
  case DebugTrap: out.intrinsic(intrinsic::debugtrap, {}); break;
  case SaveRegisters: out.intrinsic(intrinsic::eh_unwind_init, {}); break;
  case Prefetch:
    out.intrinsic(intrinsic::prefetch, {operands[0], builder.getInt32(out.constantAt(1, 0)),
                                        builder.getInt32(out.constantAt(2, 3)), builder.getInt32(1)});
    break;
  case ClearCache: out.intrinsic(intrinsic::clear_cache, operands); break;
  case CopyInline: builder.CreateMemCpyInline(operands[0], {}, operands[1], {}, operands[2]); break;
  case SetInline:
    builder.CreateMemSetInline(operands[0], {}, builder.CreateTrunc(operands[1], builder.getInt8Ty()),
                               operands[2]);
    break;
  case NontemporalStore: emitNontemporal(out); break;
  case VaStart: out.intrinsic(intrinsic::vastart, operands); break;
  case VaEnd: out.intrinsic(intrinsic::vaend, operands); break;
  default: out.intrinsic(intrinsic::vacopy, operands); break;
  }
}

} // namespace

void markNontemporal(llvm::Instruction& access) {
  llvm::LLVMContext& context = access.getContext();
  llvm::Metadata* one =
      llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), 1));
  access.setMetadata(llvm::LLVMContext::MD_nontemporal, llvm::MDNode::get(context, one));
}

llvm::Value* emitGeneralBuiltin(const BuiltinEmission& out) {
  switch (out.id) {
  case Expect:
  case ExpectWithProbability: return emitExpectation(out);
  case Unpredictable:
  case SameAddress: return out.operands[0];
  case ConstantP: return emitConstantTest(out);
  case ObjectSize:
  case DynamicObjectSize: return emitObjectSize(out);
  case AssumeAligned: return emitAlignmentPromise(out);
  case IsAligned:
  case AlignUp:
  case AlignDown: return emitAlignment(out);
  case Alloca:
  case AllocaWithAlign: return emitAlloca(out);
  case FrameAddress: return out.intrinsic(intrinsic::frameaddress, out.operands);
  case ReturnAddress: return out.intrinsic(intrinsic::returnaddress, out.operands);
  case CallFrameAddress: return out.intrinsic(intrinsic::eh_dwarf_cfa, out.builder.getInt32(0));
  case ThreadPointer: return out.intrinsic(intrinsic::thread_pointer, {});
  case CycleCounter: return out.intrinsic(intrinsic::readcyclecounter, {});
  case RoundingMode: return out.intrinsic(intrinsic::get_rounding, {});
  case NontemporalLoad: return emitNontemporal(out);
  case SetJump: return emitSetJump(out);
  default: emitEffect(out); return nullptr;
  }
}

} // namespace trefoil::c
