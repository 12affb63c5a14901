#include "c/lower/arithmetic.h"

#include "c/lower/complex.h"
#include "c/lower/locals.h"
#include "c/lower/wide_multiplication.h"

namespace trefoil::c {
namespace {

using enum TokenKind;

bool overflowIsUndefined(const FunctionLowering& state, QualType type) {
  return type->isSigned && !state.module.env.wrapsSignedOverflow();
}

llvm::Value* applyToFloats(ir::FunctionBuilder& builder, TokenKind op, llvm::Value* left,
                           llvm::Value* right) {
  switch (op) {
  case Plus: return builder.CreateFAdd(left, right);
  case Minus: return builder.CreateFSub(left, right);
  case Star: return builder.CreateFMul(left, right);
  default: return builder.CreateFDiv(left, right);
  }
}

/// Takes the bits of a vector or a number as another of the same size.
llvm::Value* reinterpret(FunctionLowering& state, llvm::Value* value, QualType to) {
  llvm::Type* type = state.types.valueType(to);
  if (value->getType()->getPrimitiveSizeInBits() == type->getPrimitiveSizeInBits())
    return state.builder.CreateBitCast(value, type);
  // A vector of three elements has padding, which LLVM does not count.
  const ir::Address both = state.builder.makeTemporary(to->size(), alignmentOf(to));
  state.builder.CreateAlignedStore(value, both.pointer, both.alignment);
  return state.builder.CreateAlignedLoad(type, both.pointer, both.alignment);
}

llvm::Value* emitLength(FunctionLowering& state, QualType array) {
  return array->lengthVariable ? load(state, placeOfLocal(state, *array->lengthVariable))
                               : state.builder.getInt64(array->length);
}

} // namespace

llvm::Value* isNonZero(FunctionLowering& state, llvm::Value* value) {
  llvm::Type* type = value->getType();
  if (type->isIntegerTy(1)) return value;
  if (auto* widened = llvm::dyn_cast<llvm::ZExtInst>(value); widened && widened->getSrcTy()->isIntegerTy(1))
    return widened->getOperand(0);
  llvm::Constant* zero = llvm::Constant::getNullValue(type);
  if (type->isStructTy()) return compareComplex(state, ExclaimEqual, value, zero);
  return type->isFloatingPointTy() ? state.builder.CreateFCmpUNE(value, zero)
                                   : state.builder.CreateICmpNE(value, zero);
}

llvm::Value* convertScalar(FunctionLowering& state, llvm::Value* value, QualType from, QualType to) {
  ir::FunctionBuilder& builder = state.builder;
  llvm::Type* type = state.types.valueType(to);
  if (value->getType() == type) return value;
  if (to->isBool()) return isNonZero(state, value);
  if (LLVM_UNLIKELY(from->hasLanes() || to->hasLanes())) {
    if (from->isComplex() || to->isComplex()) return convertComplex(state, value, from, to);
    if (from->size() != to->size()) return builder.CreateVectorSplat(to->length, value);
    return reinterpret(state, value, to);
  }
  if (from->isPointer()) return builder.CreatePtrToInt(value, type);
  if (to->isPointer())
    return builder.CreateIntToPtr(builder.CreateIntCast(value, builder.getInt64Ty(), from->isSigned), type);
  return convertNumbers(builder, value, type, from, to);
}

llvm::Value* convertNumbers(ir::FunctionBuilder& builder, llvm::Value* value, llvm::Type* type, QualType from,
                            QualType to) {
  if (from->isInteger() && to->isInteger()) return builder.CreateIntCast(value, type, from->isSigned);
  if (from->isInteger())
    return from->isSigned ? builder.CreateSIToFP(value, type) : builder.CreateUIToFP(value, type);
  if (to->isInteger())
    return to->isSigned ? builder.CreateFPToSI(value, type) : builder.CreateFPToUI(value, type);
  // Neither format of 16 bits holds the other.
  if (from->size() == 2 && to->size() == 2)
    return builder.CreateFPTrunc(builder.CreateFPExt(value, type->getWithNewType(builder.getFloatTy())),
                                 type);
  return from->kind < to->kind ? builder.CreateFPExt(value, type) : builder.CreateFPTrunc(value, type);
}

llvm::Value* applyOperator(FunctionLowering& state, TokenKind op, llvm::Value* left, llvm::Value* right,
                           QualType type) {
  ir::FunctionBuilder& builder = state.builder;
  if (LLVM_UNLIKELY(type->isComplex())) return applyToComplex(state, op, left, right, type);
  const bool cannotWrap = overflowIsUndefined(state, type);
  type = laneOf(type);
  if (type->isFloating()) return applyToFloats(builder, op, left, right);
  if (isShift(op)) right = builder.CreateZExtOrTrunc(right, left->getType());
  // A prompt reports a division by zero when it happens, so the builder must not fold it away.
  const auto* divisor = op == Slash || op == Percent ? llvm::dyn_cast<llvm::ConstantInt>(right) : nullptr;
  if (divisor && divisor->isZero() && state.module.env.isInteractive) right = builder.CreateFreeze(right);
  switch (op) {
  case Plus: return builder.CreateAdd(left, right, "", false, cannotWrap);
  case Minus: return builder.CreateSub(left, right, "", false, cannotWrap);
  case Star:
    if (type->isBitInt() && type->width() > MaxUnrolledProductWidth && builder.isReachable() &&
        !(llvm::isa<llvm::Constant>(left) && llvm::isa<llvm::Constant>(right)))
      return multiplyInLoops(state, left, right);
    return builder.CreateMul(left, right, "", false, cannotWrap);
  case Slash: return type->isSigned ? builder.CreateSDiv(left, right) : builder.CreateUDiv(left, right);
  case Percent: return type->isSigned ? builder.CreateSRem(left, right) : builder.CreateURem(left, right);
  case LessLess: return builder.CreateShl(left, right);
  case GreaterGreater:
    return type->isSigned ? builder.CreateAShr(left, right) : builder.CreateLShr(left, right);
  case Amp: return builder.CreateAnd(left, right);
  case Caret: return builder.CreateXor(left, right);
  default: return builder.CreateOr(left, right);
  }
}

llvm::Value* applyComparison(FunctionLowering& state, TokenKind op, llvm::Value* left, llvm::Value* right,
                             QualType type) {
  using enum llvm::CmpInst::Predicate;
  // In the order of the tokens: < > <= >= == !=
  constexpr llvm::CmpInst::Predicate OfSigned[] = {ICMP_SLT, ICMP_SGT, ICMP_SLE, ICMP_SGE, ICMP_EQ, ICMP_NE};
  constexpr llvm::CmpInst::Predicate OfUnsigned[] = {ICMP_ULT, ICMP_UGT, ICMP_ULE,
                                                     ICMP_UGE, ICMP_EQ,  ICMP_NE};
  constexpr llvm::CmpInst::Predicate OfFloats[] = {FCMP_OLT, FCMP_OGT, FCMP_OLE,
                                                   FCMP_OGE, FCMP_OEQ, FCMP_UNE};
  if (LLVM_UNLIKELY(left->getType()->isStructTy() || right->getType()->isStructTy()))
    return compareComplex(state, op, left, right);
  type = laneOf(type);
  const int index = static_cast<int>(op) - static_cast<int>(Less);
  if (!type->isFloating())
    return state.builder.CreateICmp((type->isSigned ? OfSigned : OfUnsigned)[index], left, right);
  return op < EqualEqual ? state.builder.CreateFCmpS(OfFloats[index], left, right)
                         : state.builder.CreateFCmp(OfFloats[index], left, right);
}

llvm::Value* negate(FunctionLowering& state, llvm::Value* value, QualType type) {
  return laneOf(type)->isFloating() ? state.builder.CreateFNeg(value)
                                    : state.builder.CreateNeg(value, "", overflowIsUndefined(state, type));
}

llvm::Value* offsetPointer(FunctionLowering& state, TokenKind op, llvm::Value* pointer, llvm::Value* count,
                           QualType element) {
  ir::FunctionBuilder& builder = state.builder;
  if (op == Minus) count = builder.CreateNeg(count);
  // Programs turn numbers into pointers by adding them to a null pointer.
  if (llvm::isa<llvm::ConstantPointerNull>(pointer))
    return builder.CreateIntToPtr(builder.CreateMul(count, emitSize(state, element)), pointer->getType());
  const bool mayLeaveObject = state.module.env.source.wrapSignedOverflow || element->isFunction();
  const auto flags = mayLeaveObject ? llvm::GEPNoWrapFlags::none() : llvm::GEPNoWrapFlags::inBounds();
  for (; element->hasVariableSize; element = element->element)
    count = builder.CreateMul(count, emitLength(state, element), "", false, !mayLeaveObject);
  return builder.CreateGEP(state.types.memoryType(element), pointer, count, "", flags);
}

llvm::Value* subtractPointers(FunctionLowering& state, llvm::Value* left, llvm::Value* right,
                              QualType element) {
  ir::FunctionBuilder& builder = state.builder;
  llvm::Value* from = builder.CreatePtrToInt(left, builder.getInt64Ty());
  llvm::Value* bytes = builder.CreateSub(from, builder.CreatePtrToInt(right, builder.getInt64Ty()));
  return element->size() > 1 || element->hasVariableSize
             ? builder.CreateExactSDiv(bytes, emitSize(state, element))
             : bytes;
}

llvm::Value* emitSize(FunctionLowering& state, QualType type) {
  if (!type->hasVariableSize) return state.builder.getInt64(type->size());
  llvm::Value* length = emitLength(state, type);
  return state.builder.CreateNUWMul(length, emitSize(state, type->element));
}

} // namespace trefoil::c
