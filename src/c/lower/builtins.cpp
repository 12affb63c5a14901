#include "c/lower/calls.h"
#include "c/lower/constants.h"
#include "c/lower/values.h"
#include "c/tree/side_effects.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace trefoil::c {
namespace {

using enum Builtin;
using Arguments = llvm::ArrayRef<llvm::Value*>;
namespace intrinsic = llvm::Intrinsic;

uint64_t constantArgument(const CallExpr& call, size_t index, uint64_t otherwise) {
  const std::optional<llvm::APSInt> value =
      index < call.arguments.size() ? evaluateInteger(*call.arguments[index]) : std::nullopt;
  return value ? value->getZExtValue() : otherwise;
}

/// Its operand is never evaluated.
llvm::Value* emitObjectSize(FunctionLowering& state, const CallExpr& call) {
  ir::FunctionBuilder& builder = state.builder;
  const uint64_t kind = constantArgument(call, 1, 0);
  const bool wantsMinimum = kind >= 2;
  if (kind == 3 || mayHaveSideEffects(*call.arguments[0]))
    return builder.getInt64(wantsMinimum ? 0 : UINT64_MAX);
  return builder.CreateIntrinsic(builder.getInt64Ty(), intrinsic::objectsize,
                                 {emitScalar(state, *call.arguments[0]), builder.getInt1(wantsMinimum),
                                  builder.getTrue(), builder.getFalse()});
}

/// A number that is not constant yet may become so once the function is inlined.
llvm::Value* emitConstantTest(FunctionLowering& state, const CallExpr& call) {
  const Expr& operand = *call.arguments[0];
  llvm::Constant* answer = lowerConstant(state.module, call);
  if (answer->isOneValue() || !state.module.env.code.isOptimizing() || !operand.type->isArithmetic() ||
      mayHaveSideEffects(operand))
    return answer;
  ir::FunctionBuilder& builder = state.builder;
  return builder.CreateZExt(
      builder.CreateIntrinsic(builder.getInt1Ty(), intrinsic::is_constant, emitScalar(state, operand)),
      answer->getType());
}

llvm::Value* emitBitCount(ir::FunctionBuilder& builder, Builtin builtin, llvm::Value* value) {
  const auto zeros = [&](intrinsic::ID id, llvm::Value* of, bool isNeverZero) {
    return builder.CreateBinaryIntrinsic(id, of, builder.getInt1(isNeverZero));
  };
  llvm::Constant* one = llvm::ConstantInt::get(value->getType(), 1);
  switch (builtin) {
  case LeadingZeros: return zeros(intrinsic::ctlz, value, true);
  case TrailingZeros: return zeros(intrinsic::cttz, value, true);
  case PopCount: return builder.CreateUnaryIntrinsic(intrinsic::ctpop, value);
  case Parity: return builder.CreateAnd(builder.CreateUnaryIntrinsic(intrinsic::ctpop, value), one);
  case FirstSetBit: {
    llvm::Value* position = builder.CreateAdd(zeros(intrinsic::cttz, value, true), one);
    return builder.CreateSelect(builder.CreateIsNull(value), value, position);
  }
  default:
    llvm::Value* sign = builder.CreateAShr(value, value->getType()->getIntegerBitWidth() - 1);
    return builder.CreateSub(zeros(intrinsic::ctlz, builder.CreateXor(value, sign), false), one);
  }
}

/// Works in a type that holds both operands and the result, then sees whether the result survives.
llvm::Value* emitOverflow(FunctionLowering& state, const CallExpr& call, Builtin builtin,
                          Arguments arguments) {
  ir::FunctionBuilder& builder = state.builder;
  const QualType result = call.arguments[2]->type->element;
  const QualType types[] = {call.arguments[0]->type, call.arguments[1]->type, result};
  const bool isSigned = llvm::any_of(types, [](QualType type) { return type->isSigned; });
  unsigned width = 0;
  for (const QualType type : types) width = std::max(width, type->width() + (isSigned && !type->isSigned));
  llvm::Type* wide = builder.getIntNTy(width);

  constexpr intrinsic::ID Operations[][2] = {{intrinsic::uadd_with_overflow, intrinsic::sadd_with_overflow},
                                             {intrinsic::usub_with_overflow, intrinsic::ssub_with_overflow},
                                             {intrinsic::umul_with_overflow, intrinsic::smul_with_overflow}};
  llvm::Value* left = builder.CreateIntCast(arguments[0], wide, types[0]->isSigned);
  llvm::Value* right = builder.CreateIntCast(arguments[1], wide, types[1]->isSigned);
  llvm::Value* pair = builder.CreateIntrinsic(
      Operations[static_cast<int>(builtin) - static_cast<int>(AddOverflow)][isSigned], wide, {left, right});
  llvm::Value* exact = builder.CreateExtractValue(pair, 0);
  llvm::Value* overflowed = builder.CreateExtractValue(pair, 1);
  llvm::Value* narrow = builder.CreateTrunc(exact, state.types.valueType(result));
  store(state, {result, {arguments[2], alignmentOf(result)}}, narrow);
  if (narrow == exact) return overflowed;
  return builder.CreateOr(overflowed,
                          builder.CreateICmpNE(builder.CreateIntCast(narrow, wide, result->isSigned), exact));
}

llvm::Value* emitFloatTest(ir::FunctionBuilder& builder, Builtin builtin, Arguments arguments) {
  llvm::Value* first = arguments[0];
  switch (builtin) {
  case IsNan: return builder.createIsFPClass(first, llvm::fcNan);
  case IsInfinite: return builder.createIsFPClass(first, llvm::fcInf);
  case IsFinite: return builder.createIsFPClass(first, llvm::fcFinite);
  case IsNormal: return builder.createIsFPClass(first, llvm::fcNormal);
  case SignBit:
    return builder.CreateIsNeg(
        builder.CreateBitCast(first, builder.getIntNTy(first->getType()->getScalarSizeInBits())));
  case IsGreater: return builder.CreateFCmpOGT(first, arguments[1]);
  case IsGreaterEqual: return builder.CreateFCmpOGE(first, arguments[1]);
  case IsLess: return builder.CreateFCmpOLT(first, arguments[1]);
  case IsLessEqual: return builder.CreateFCmpOLE(first, arguments[1]);
  case IsLessGreater: return builder.CreateFCmpONE(first, arguments[1]);
  default: return builder.CreateFCmpUNO(first, arguments[1]);
  }
}

/// The choice that goes with the class of `value`, or else `otherwise`.
llvm::Value* chooseByClass(ir::FunctionBuilder& builder, llvm::Value* value,
                           llvm::ArrayRef<llvm::FPClassTest> classes, Arguments choices,
                           llvm::Value* otherwise) {
  for (const auto [test, choice] : llvm::zip(classes, choices))
    otherwise = builder.CreateSelect(builder.createIsFPClass(value, test), choice, otherwise);
  return otherwise;
}

llvm::Value* emitEffect(FunctionLowering& state, const CallExpr& call, Builtin builtin, Arguments arguments) {
  ir::FunctionBuilder& builder = state.builder;
  const auto emit = [&](intrinsic::ID id, Arguments operands) {
    builder.CreateIntrinsic(builder.getVoidTy(), id, operands);
  };
  switch (builtin) {
  case Trap: emit(intrinsic::trap, {}); [[fallthrough]];
  case Unreachable: builder.cutOff(); break;
  case DebugTrap: emit(intrinsic::debugtrap, {}); break;
  case VaEnd: emit(intrinsic::vaend, arguments); break;
  case VaCopy: emit(intrinsic::vacopy, arguments); break;
  case Prefetch:
    emit(intrinsic::prefetch, {arguments[0], builder.getInt32(constantArgument(call, 1, 0)),
                               builder.getInt32(constantArgument(call, 2, 3)), builder.getInt32(1)});
    break;
  default: emit(intrinsic::vastart, arguments[0]); break;
  }
  return nullptr;
}

} // namespace

llvm::Value* emitBuiltinCall(FunctionLowering& state, const CallExpr& call, Builtin builtin) {
  ir::FunctionBuilder& builder = state.builder;
  if (builtin == ObjectSize) return emitObjectSize(state, call);
  if (builtin == ConstantP) return emitConstantTest(state, call);
  if (builtin >= Infinity && builtin <= SignalingNan) return lowerConstant(state.module, call);

  const bool ignoresRest = builtin == VaStart || builtin == VaStart23;
  const auto arguments =
      llvm::map_to_vector<4>(ignoresRest ? call.arguments.take_front() : call.arguments,
                             [&](const Expr* argument) { return emitScalar(state, *argument); });
  state.locate(call.location);
  if (call.type->isVoid()) return emitEffect(state, call, builtin, arguments);
  llvm::Type* type = state.typeOf(call);
  switch (builtin) {
  case Expect:
    if (!state.module.env.code.isOptimizing() || llvm::isa<llvm::Constant>(arguments[0])) return arguments[0];
    return builder.CreateIntrinsic(type, intrinsic::expect, arguments);
  case AssumeAligned: return arguments[0];
  case Alloca: {
    llvm::AllocaInst* bytes = builder.CreateAlloca(builder.getInt8Ty(), arguments[0]);
    bytes->setAlignment(llvm::Align(16));
    return bytes;
  }
  case FrameAddress:
  case ReturnAddress:
    return builder.CreateIntrinsic(
        type, builtin == FrameAddress ? intrinsic::frameaddress : intrinsic::returnaddress,
        builder.getInt32(constantArgument(call, 0, 0)));
  case RoundingMode: return builder.CreateIntrinsic(type, intrinsic::get_rounding, {});
  case LeadingZeros:
  case TrailingZeros:
  case PopCount:
  case Parity:
  case FirstSetBit:
  case RedundantSignBits: return builder.CreateTrunc(emitBitCount(builder, builtin, arguments[0]), type);
  case ByteSwap16:
  case ByteSwap32:
  case ByteSwap64: return builder.CreateUnaryIntrinsic(intrinsic::bswap, arguments[0]);
  case AddOverflow:
  case SubOverflow:
  case MulOverflow: return emitOverflow(state, call, builtin, arguments);
  case Abs: return builder.CreateBinaryIntrinsic(intrinsic::abs, arguments[0], builder.getFalse());
  case Fabs: return builder.CreateUnaryIntrinsic(intrinsic::fabs, arguments[0]);
  case CopySign: return builder.CreateCopySign(arguments[0], arguments[1]);
  case InfinitySign:
    return chooseByClass(builder, arguments[0], {llvm::fcPosInf, llvm::fcNegInf},
                         {builder.getInt32(1), builder.getInt32(-1)}, builder.getInt32(0));
  case Classify:
    return chooseByClass(builder, arguments[5], {llvm::fcNan, llvm::fcInf, llvm::fcNormal, llvm::fcSubnormal},
                         arguments, arguments[4]);
  default: return builder.CreateZExt(emitFloatTest(builder, builtin, arguments), type);
  }
}

} // namespace trefoil::c
