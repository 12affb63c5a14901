// The builtins on floating-point and complex numbers.

#include "c/lower/builtins/call.h"
#include "c/lower/complex.h"
#include "c/tree/float_classes.h"

namespace trefoil::c {
namespace {

using enum Builtin;
namespace intrinsic = llvm::Intrinsic;

/// An i1.
llvm::Value* emitTest(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* first = out.operands[0];
  llvm::Value* last = out.operands.back();
  switch (out.id) {
  case SignBit:
    return builder.CreateIsNeg(
        builder.CreateBitCast(first, builder.getIntNTy(first->getType()->getScalarSizeInBits())));
  case IsGreater: return builder.CreateFCmpOGT(first, last);
  case IsGreaterEqual: return builder.CreateFCmpOGE(first, last);
  case IsLess: return builder.CreateFCmpOLT(first, last);
  case IsLessEqual: return builder.CreateFCmpOLE(first, last);
  case IsLessGreater: return builder.CreateFCmpONE(first, last);
  case IsUnordered: return builder.CreateFCmpUNO(first, last);
  default: return builder.createIsFPClass(first, classesTestedBy(out.call));
  }
}

/// The choice that goes with the class of `value`, or else `otherwise`.
llvm::Value* chooseByClass(ir::FunctionBuilder& builder, llvm::Value* value,
                           llvm::ArrayRef<llvm::FPClassTest> classes, llvm::ArrayRef<llvm::Value*> choices,
                           llvm::Value* otherwise) {
  for (const auto [test, choice] : llvm::zip(classes, choices))
    otherwise = builder.CreateSelect(builder.createIsFPClass(value, test), choice, otherwise);
  return otherwise;
}

} // namespace

llvm::Value* emitFloatIntrinsic(const BuiltinEmission& out, llvm::Intrinsic::ID which) {
  if (out.builder.getIsFPConstrained()) {
    const std::string name =
        "llvm.experimental.constrained." + intrinsic::getBaseName(which).split('.').second.str();
    if (const intrinsic::ID constrained = intrinsic::lookupIntrinsicID(name))
      return out.builder.CreateConstrainedFPCall(
          intrinsic::getOrInsertDeclaration(&out.state.module.module, constrained, out.resultType()),
          out.operands);
  }
  return out.intrinsic(which, out.operands);
}

llvm::Value* emitFloatBuiltin(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  const llvm::ArrayRef operands = out.operands;
  switch (out.id) {
  case Fabs: return out.intrinsic(intrinsic::fabs, operands);
  case CopySign: return out.intrinsic(intrinsic::copysign, operands);
  case Fmax: return emitFloatIntrinsic(out, intrinsic::maxnum);
  case Fmin: return emitFloatIntrinsic(out, intrinsic::minnum);
  case Fma: return emitFloatIntrinsic(out, intrinsic::fma);
  case IntegerPower: return emitFloatIntrinsic(out, intrinsic::powi);
  case RealPart:
  case ImaginaryPart: return builder.CreateExtractValue(operands[0], out.id == ImaginaryPart ? 1 : 0);
  case Conjugate: return negateComplex(out.state, TokenKind::Tilde, operands[0]);
  case InfinitySign:
    return chooseByClass(builder, operands[0], {llvm::fcPosInf, llvm::fcNegInf},
                         {builder.getInt32(1), builder.getInt32(-1)}, builder.getInt32(0));
  case Classify:
    return chooseByClass(builder, operands[5], ClassifiedClasses, operands.take_front(4), operands[4]);
  default: return builder.CreateZExt(emitTest(out), out.resultType());
  }
}

} // namespace trefoil::c
