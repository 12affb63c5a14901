// AVX-512 gives most instructions a mask, with a bit for each lane. C holds a mask in an integer of at least
// eight bits, and LLVM in a vector of truths.

#include "c/lower/builtins/x86.h"

#include <llvm/IR/IntrinsicsX86.h>

namespace trefoil::c {
namespace {

using enum X86Operation;
namespace intrinsic = llvm::Intrinsic;

/// The rounding operand that leaves the choice to MXCSR.
constexpr uint64_t CurrentRounding = 4;

llvm::Value* emitMaskLogic(const BuiltinEmission& out, X86Operation operation) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* first = out.operands[0];
  llvm::Value* last = out.operands.back();
  const unsigned width = first->getType()->getIntegerBitWidth();
  switch (operation) {
  case MaskAnd: return builder.CreateAnd(first, last);
  case MaskAndNot: return builder.CreateAnd(builder.CreateNot(first), last);
  case MaskOr: return builder.CreateOr(first, last);
  case MaskXor: return builder.CreateXor(first, last);
  case MaskXnor: return builder.CreateNot(builder.CreateXor(first, last));
  case MaskNot: return builder.CreateNot(first);
  case MaskMove: return first;
  case MaskOrIsEmpty:
    return builder.CreateZExt(builder.CreateIsNull(builder.CreateOr(first, last)), out.resultType());
  case MaskOrIsFull:
    return builder.CreateZExt(builder.CreateIsNull(builder.CreateNot(builder.CreateOr(first, last))),
                              out.resultType());
  case MaskJoin: {
    llvm::Value* high = builder.CreateShl(first, width / 2);
    return builder.CreateOr(high, builder.CreateAnd(last, llvm::maxUIntN(width / 2)));
  }
  default:
    const uint64_t count = out.constantAt(1);
    if (count >= width) return builder.getIntN(width, 0);
    return operation == MaskShiftLeft ? builder.CreateShl(first, count) : builder.CreateLShr(first, count);
  }
}

class MaskedEmitter {
public:
  MaskedEmitter(const BuiltinEmission& out, const X86Builtin& builtin)
      : out_(out), builder_(out.builder), operands_(out.operands), operation_(builtin.operation),
        detail_(builtin.detail) {}

  llvm::Value* emit() {
    switch (operation_) {
    case Select: return select(operands_[0], operands_[1], operands_[2]);
    case SelectFirst:
      return withFirst(operands_[1], select(operands_[0], firstOf(operands_[1]), firstOf(operands_[2])));
    case SignsToMask: return coerce(builder_, builder_.CreateIsNeg(operands_[0]), out_.resultType());
    case MaskToLanes: return builder_.CreateSExt(truths(operands_[0], out_.resultType()), out_.resultType());
    case CompareSigned:
    case CompareUnsigned: return masked(compare());
    case MaskedTest: return masked(callX86Intrinsic(out_, detail_, X86Operands(operands_.drop_back())));
    case ExtractMasked:
      return select(operands_[3], emitX86Shuffle(out_, ExtractPart, out_.constantAt(1)), operands_[2]);
    case Compress:
    case Expand:
      return out_.intrinsic(operation_ == Compress ? intrinsic::x86_avx512_mask_compress
                                                   : intrinsic::x86_avx512_mask_expand,
                            {operands_[0], operands_[1], truths(operands_[2], out_.resultType())});
    case ConvertSigned:
    case ConvertUnsigned:
    case Truncate:
    case WidenHalves: return select(operands_[2], convert(), operands_[1]);
    case FunnelLeft:
    case FunnelRight: return funnel();
    default: return operation_ >= ReduceAdd ? reduce() : operation_ >= MergedWithFirst ? merge() : access();
    }
  }

private:
  /// One for each lane of `type`, or just one if that is no vector.
  llvm::Value* truths(llvm::Value* mask, llvm::Type* type) {
    return coerce(builder_, mask, type->getWithNewType(builder_.getInt1Ty()));
  }
  llvm::Value* select(llvm::Value* mask, llvm::Value* whenSet, llvm::Value* whenClear) {
    return builder_.CreateSelect(truths(mask, whenSet->getType()), whenSet, whenClear);
  }
  /// The mask of the lanes where both the test and the last operand hold.
  llvm::Value* masked(llvm::Value* test) {
    return coerce(builder_, builder_.CreateAnd(test, truths(operands_.back(), test->getType())),
                  out_.resultType());
  }
  llvm::Value* firstOf(llvm::Value* vector) { return builder_.CreateExtractElement(vector, uint64_t{0}); }
  llvm::Value* withFirst(llvm::Value* vector, llvm::Value* lane) {
    return builder_.CreateInsertElement(vector, lane, uint64_t{0});
  }

  /// Predicates 4 to 7 are the opposites of "equal", "less", "less or equal" and "false".
  llvm::Value* compare() {
    using enum llvm::CmpInst::Predicate;
    const uint64_t number = out_.constantAt(2);
    if (number % 4 == 3)
      return llvm::ConstantInt::getBool(llvm::CmpInst::makeCmpResultType(operands_[0]->getType()),
                                        number == 7);
    constexpr llvm::CmpInst::Predicate Predicates[][3] = {{ICMP_EQ, ICMP_ULT, ICMP_ULE},
                                                          {ICMP_EQ, ICMP_SLT, ICMP_SLE}};
    const llvm::CmpInst::Predicate predicate = Predicates[operation_ == CompareSigned][number % 4];
    return builder_.CreateICmp(number < 4 ? predicate : llvm::CmpInst::getInversePredicate(predicate),
                               operands_[0], operands_[1]);
  }

  llvm::Value* convert() {
    llvm::Type* type = out_.resultType();
    llvm::Value* source = operands_[0];
    if (operation_ == Truncate) return builder_.CreateTrunc(source, type);
    if (operation_ == WidenHalves) {
      llvm::Value* low = builder_.CreateShuffleVector(source, llvm::to_vector(llvm::seq<int>(lanesOf(type))));
      return builder_.CreateFPExt(builder_.CreateBitCast(low, type->getWithNewType(builder_.getHalfTy())),
                                  type);
    }
    const bool isSigned = operation_ == ConvertSigned;
    if (out_.constantAt(3) == CurrentRounding)
      return isSigned ? builder_.CreateSIToFP(source, type) : builder_.CreateUIToFP(source, type);
    return out_.intrinsic(isSigned ? intrinsic::x86_avx512_sitofp_round : intrinsic::x86_avx512_uitofp_round,
                          {source, operands_[3]});
  }

  /// With one vector it is a rotation.
  llvm::Value* funnel() {
    llvm::Value* first = operands_[0];
    llvm::Value* second = operands_[operands_.size() - 2];
    llvm::Value* count = llvm::ConstantInt::get(out_.resultType(), out_.constantAt(operands_.size() - 1));
    return operation_ == FunnelLeft ? out_.intrinsic(intrinsic::fshl, {first, second, count})
                                    : out_.intrinsic(intrinsic::fshr, {second, first, count});
  }

  /// The operands are an address, a vector and a mask.
  llvm::Value* access() {
    llvm::Value* address = operands_[0];
    llvm::Value* vector = operands_[1];
    const bool isFirstOnly = operation_ == LoadFirst || operation_ == StoreFirst;
    llvm::Value* mask =
        truths(isFirstOnly ? builder_.CreateAnd(operands_[2], 1) : operands_[2], vector->getType());
    switch (operation_) {
    case MaskedLoad:
    case LoadFirst: return builder_.CreateMaskedLoad(vector->getType(), address, llvm::Align(), mask, vector);
    case ExpandLoad: return out_.intrinsic(intrinsic::masked_expandload, {address, mask, vector});
    case CompressStore: return out_.intrinsic(intrinsic::masked_compressstore, {vector, address, mask});
    default: builder_.CreateMaskedStore(vector, address, llvm::Align(), mask); return nullptr;
    }
  }

  /// Three vectors, then an immediate and a mask in either order. A scalar instruction works on the first
  /// lanes.
  llvm::Value* merge() {
    const size_t maskIndex = out_.typeAt(3)->isSigned ? 4 : 3;
    const bool isScalar = detail_.ends_with(".f32") || detail_.ends_with(".f64");
    X86Operands arguments(operands_.take_front(3));
    if (isScalar)
      for (llvm::Value*& argument : arguments) argument = firstOf(argument);
    const size_t keptIndex = operation_ >= MergedWithThird ? 2 : 0;
    llvm::Value* kept = operation_ == MergedWithZero ? llvm::Constant::getNullValue(arguments[0]->getType())
                                                     : arguments[keptIndex];
    if (operation_ == MergedWithNegatedThird) arguments[2] = builder_.CreateFNeg(kept);
    arguments.push_back(operands_[maskIndex == 3 ? 4 : 3]);
    llvm::Value* result = select(operands_[maskIndex], callX86Intrinsic(out_, detail_, arguments), kept);
    return isScalar ? withFirst(operands_[keptIndex], result) : result;
  }

  /// The lanes may be combined in any order, and none is taken for a NaN.
  llvm::Value* reduce() {
    constexpr intrinsic::ID Reductions[] = {intrinsic::vector_reduce_fadd, intrinsic::vector_reduce_fmul,
                                            intrinsic::vector_reduce_fmax, intrinsic::vector_reduce_fmin};
    auto* call = llvm::cast<llvm::Instruction>(
        out_.intrinsic(Reductions[static_cast<int>(operation_) - static_cast<int>(ReduceAdd)], operands_));
    if (operation_ <= ReduceMul)
      call->setHasAllowReassoc(true);
    else
      call->setHasNoNaNs(true);
    return call;
  }

  const BuiltinEmission& out_;
  ir::FunctionBuilder& builder_;
  llvm::ArrayRef<llvm::Value*> operands_;
  X86Operation operation_;
  llvm::StringRef detail_;
};

} // namespace

llvm::Value* emitAvx512Builtin(const BuiltinEmission& out, const X86Builtin& builtin) {
  return builtin.operation < Select ? emitMaskLogic(out, builtin.operation)
                                    : MaskedEmitter(out, builtin).emit();
}

} // namespace trefoil::c
