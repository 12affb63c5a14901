// The builtins on vectors of any target.

#include "c/lower/aggregates.h"
#include "c/lower/arithmetic.h"
#include "c/lower/builtins/call.h"
#include "c/lower/locals.h"
#include "c/lower/values.h"

namespace trefoil::c {
namespace {

using enum Builtin;
namespace intrinsic = llvm::Intrinsic;

/// An intrinsic for each kind of element. One that is left out is the same as that before it.
struct Operation {
  Builtin id;
  intrinsic::ID onSigned;
  intrinsic::ID onUnsigned = onSigned;
  intrinsic::ID onFloats = onUnsigned;
};

constexpr Operation Operations[] = {
    {EachMax, intrinsic::smax, intrinsic::umax, intrinsic::maxnum},
    {EachMin, intrinsic::smin, intrinsic::umin, intrinsic::minnum},
    {EachAddSaturated, intrinsic::sadd_sat, intrinsic::uadd_sat},
    {EachSubSaturated, intrinsic::ssub_sat, intrinsic::usub_sat},
    {EachPopCount, intrinsic::ctpop},
    {EachBitReverse, intrinsic::bitreverse},
    {EachFunnelLeft, intrinsic::fshl},
    {EachFunnelRight, intrinsic::fshr},
    {EachMaximum, intrinsic::maximum},
    {EachMinimum, intrinsic::minimum},
    {EachCopySign, intrinsic::copysign},
    {EachFma, intrinsic::fma},
    {EachSqrt, intrinsic::sqrt},
    {EachCeil, intrinsic::ceil},
    {EachFloor, intrinsic::floor},
    {EachTrunc, intrinsic::trunc},
    {EachRound, intrinsic::round},
    {EachRoundEven, intrinsic::roundeven},
    {EachRint, intrinsic::rint},
    {EachNearbyInt, intrinsic::nearbyint},
    {EachSin, intrinsic::sin},
    {EachCos, intrinsic::cos},
    {EachTan, intrinsic::tan},
    {EachExp, intrinsic::exp},
    {EachExp2, intrinsic::exp2},
    {EachLog, intrinsic::log},
    {EachLog2, intrinsic::log2},
    {EachLog10, intrinsic::log10},
    {EachPow, intrinsic::pow},
    {ReduceAdd, intrinsic::vector_reduce_add},
    {ReduceMul, intrinsic::vector_reduce_mul},
    {ReduceAnd, intrinsic::vector_reduce_and},
    {ReduceOr, intrinsic::vector_reduce_or},
    {ReduceXor, intrinsic::vector_reduce_xor},
    {ReduceMax, intrinsic::vector_reduce_smax, intrinsic::vector_reduce_umax, intrinsic::vector_reduce_fmax},
    {ReduceMin, intrinsic::vector_reduce_smin, intrinsic::vector_reduce_umin, intrinsic::vector_reduce_fmin},
    {ReduceMaximum, intrinsic::vector_reduce_fmaximum},
    {ReduceMinimum, intrinsic::vector_reduce_fminimum},
};

/// An index that is only known at run time is taken modulo the number of lanes.
llvm::Value* emitVariableShuffle(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  const uint64_t lanes = out.call.type->length;
  llvm::Value* indices = builder.CreateAnd(out.operands[1], llvm::bit_ceil(lanes) - 1);
  llvm::Value* result = llvm::PoisonValue::get(out.resultType());
  for (uint64_t lane = 0; lane < lanes; ++lane)
    result = builder.CreateInsertElement(
        result, builder.CreateExtractElement(out.operands[0], builder.CreateExtractElement(indices, lane)),
        lane);
  return result;
}

/// A lane that the program leaves open may hold anything, but must not poison the others through a cast.
llvm::Value* emitShuffle(const BuiltinEmission& out) {
  if (out.operands.size() == 2) return emitVariableShuffle(out);
  llvm::SmallVector<int, 32> indices;
  for (size_t index = 2; index < out.operands.size(); ++index) indices.push_back(out.constantAt(index));
  llvm::Value* result = out.builder.CreateShuffleVector(out.operands[0], out.operands[1], indices);
  return llvm::is_contained(indices, llvm::PoisonMaskElem) ? out.builder.CreateFreeze(result) : result;
}

llvm::Value* emitConversion(const BuiltinEmission& out) {
  const QualType from = out.typeAt(0)->element;
  const QualType to = out.call.type->element;
  llvm::Value* value = out.operands[0];
  llvm::Type* type = out.resultType();
  if (value->getType() == type) return value;
  return convertNumbers(out.builder, value, type, from, to);
}

llvm::Value* emitBitCast(const BuiltinEmission& out) {
  FunctionLowering& state = out.state;
  const Expr& operand = *out.call.arguments[0];
  if (operand.type->isValue() && out.call.type->isValue() &&
      llvm::CastInst::isBitCastable(state.typeOf(operand), out.resultType()))
    return out.builder.CreateBitCast(emitScalar(state, operand), out.resultType());
  // A variable that is kept in SSA form has no address, and neither has a bit-field.
  const ir::Address copy = makeTemporary(state, operand.type);
  initialize(state, {.type = operand.type.unqualified(), .address = copy}, operand);
  const Place source{.type = out.call.type, .address = copy, .path = {.mayAliasAnything = true}};
  if (out.call.type->isValue()) return load(state, source);
  copyAggregate(state, {out.call.type, out.destination}, source);
  return nullptr;
}

} // namespace

llvm::Value* emitVectorBuiltin(const BuiltinEmission& out) {
  const QualType element = laneOf(out.typeAt(0));
  switch (out.id) {
  case ShuffleVector: return emitShuffle(out);
  case ConvertVector: return emitConversion(out);
  case BitCast: return emitBitCast(out);
  case AnyValue: return out.builder.CreateFreeze(llvm::PoisonValue::get(out.resultType()));
  case EachLeadingZeros: return emitZeroCount(out, intrinsic::ctlz);
  case EachTrailingZeros: return emitZeroCount(out, intrinsic::cttz);
  case EachAbs:
    if (element->isFloating()) return out.intrinsic(intrinsic::fabs, out.operands);
    return element->isSigned ? out.intrinsic(intrinsic::abs, {out.operands[0], out.builder.getFalse()})
                             : out.operands[0];
  default:
    const Operation& operation = *std::ranges::find(Operations, out.id, &Operation::id);
    if (element->isFloating()) return emitFloatIntrinsic(out, operation.onFloats);
    return out.intrinsic(element->isSigned ? operation.onSigned : operation.onUnsigned, out.operands);
  }
}

} // namespace trefoil::c
