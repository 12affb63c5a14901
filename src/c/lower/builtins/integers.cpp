// The builtins that work on bits, and checked arithmetic.

#include "c/lower/builtins/call.h"
#include "c/lower/places.h"

namespace trefoil::c {
namespace {

using enum Builtin;
namespace intrinsic = llvm::Intrinsic;

/// The result has the operand's type.
llvm::Value* countBits(ir::FunctionBuilder& builder, Builtin builtin, llvm::Value* value) {
  llvm::Constant* one = llvm::ConstantInt::get(value->getType(), 1);
  switch (builtin) {
  case PopCount: return builder.CreateUnaryIntrinsic(intrinsic::ctpop, value);
  case Parity: return builder.CreateAnd(builder.CreateUnaryIntrinsic(intrinsic::ctpop, value), one);
  case FirstSetBit: {
    llvm::Value* position =
        builder.CreateAdd(builder.CreateBinaryIntrinsic(intrinsic::cttz, value, builder.getTrue()), one);
    return builder.CreateSelect(builder.CreateIsNull(value), value, position);
  }
  default:
    llvm::Value* sign = builder.CreateAShr(value, value->getType()->getIntegerBitWidth() - 1);
    llvm::Value* plain = builder.CreateXor(value, sign);
    return builder.CreateSub(builder.CreateBinaryIntrinsic(intrinsic::ctlz, plain, builder.getFalse()), one);
  }
}

struct Checked {
  llvm::Value* value;
  llvm::Value* overflowed;
};

Checked applyChecked(ir::FunctionBuilder& builder, intrinsic::ID operation, llvm::Value* left,
                     llvm::Value* right) {
  llvm::Value* pair = builder.CreateIntrinsic(operation, left->getType(), {left, right});
  return {builder.CreateExtractValue(pair, 0), builder.CreateExtractValue(pair, 1)};
}

void storeThroughLast(const BuiltinEmission& out, QualType type, llvm::Value* value) {
  store(out.state, {type, {out.operands.back(), alignmentOf(type)}}, value);
}

/// Works in a type that holds both operands and the result, then sees whether the result survives.
llvm::Value* emitOverflow(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  const QualType result = out.typeAt(2)->element;
  const QualType types[] = {out.typeAt(0), out.typeAt(1), result};
  const bool isSigned = llvm::any_of(types, [](QualType type) { return type->isSigned; });
  unsigned width = 0;
  for (const QualType type : types) width = std::max(width, type->width() + (isSigned && !type->isSigned));
  llvm::Type* wide = builder.getIntNTy(width);

  constexpr intrinsic::ID Operations[][2] = {{intrinsic::uadd_with_overflow, intrinsic::sadd_with_overflow},
                                             {intrinsic::usub_with_overflow, intrinsic::ssub_with_overflow},
                                             {intrinsic::umul_with_overflow, intrinsic::smul_with_overflow}};
  llvm::Value* left = builder.CreateIntCast(out.operands[0], wide, types[0]->isSigned);
  llvm::Value* right = builder.CreateIntCast(out.operands[1], wide, types[1]->isSigned);
  const auto [exact, overflowed] = applyChecked(
      builder, Operations[static_cast<int>(out.id) - static_cast<int>(AddOverflow)][isSigned], left, right);
  llvm::Value* narrow = builder.CreateTrunc(exact, out.state.types.valueType(result));
  storeThroughLast(out, result, narrow);
  if (narrow == exact) return overflowed;
  return builder.CreateOr(overflowed,
                          builder.CreateICmpNE(builder.CreateIntCast(narrow, wide, result->isSigned), exact));
}

llvm::Value* emitWithCarry(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  const intrinsic::ID operation =
      out.id == AddWithCarry ? intrinsic::uadd_with_overflow : intrinsic::usub_with_overflow;
  const Checked first = applyChecked(builder, operation, out.operands[0], out.operands[1]);
  const Checked second = applyChecked(builder, operation, first.value, out.operands[2]);
  storeThroughLast(
      out, out.call.type,
      builder.CreateZExt(builder.CreateOr(first.overflowed, second.overflowed), out.resultType()));
  return second.value;
}

} // namespace

llvm::Value* emitZeroCount(const BuiltinEmission& out, llvm::Intrinsic::ID which) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* value = out.operands[0];
  llvm::Value* count = builder.CreateZExtOrTrunc(
      builder.CreateBinaryIntrinsic(which, value, builder.getTrue()), out.resultType());
  return out.operands.size() == 1 ? count
                                  : builder.CreateSelect(builder.CreateIsNull(value), out.operands[1], count);
}

llvm::Value* emitIntegerBuiltin(const BuiltinEmission& out) {
  llvm::Value* value = out.operands[0];
  switch (out.id) {
  case LeadingZeros: return emitZeroCount(out, intrinsic::ctlz);
  case TrailingZeros: return emitZeroCount(out, intrinsic::cttz);
  case Abs: return out.intrinsic(intrinsic::abs, {value, out.builder.getFalse()});
  case ByteSwap: return out.call.type->size() == 1 ? value : out.intrinsic(intrinsic::bswap, value);
  case BitReverse: return out.intrinsic(intrinsic::bitreverse, value);
  case RotateLeft: return out.intrinsic(intrinsic::fshl, {value, value, out.operands[1]});
  case RotateRight: return out.intrinsic(intrinsic::fshr, {value, value, out.operands[1]});
  case AddOverflow:
  case SubOverflow:
  case MulOverflow: return emitOverflow(out);
  case AddWithCarry:
  case SubWithCarry: return emitWithCarry(out);
  default: return out.builder.CreateZExtOrTrunc(countBits(out.builder, out.id, value), out.resultType());
  }
}

} // namespace trefoil::c
