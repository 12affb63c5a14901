// The builtins of x86_builtins.def.

#include "c/lower/builtins/x86.h"

#include "c/lower/builtins/features.h"

namespace trefoil::c {
namespace {

using enum X86Operation;
namespace intrinsic = llvm::Intrinsic;

llvm::Value* emitMapped(const BuiltinEmission& out, llvm::StringRef detail, X86Operands operands) {
  llvm::Value* result = callX86Intrinsic(out, detail, std::move(operands));
  return out.call.type->isVoid() ? nullptr : coerce(out.builder, result, out.resultType());
}

llvm::Value* emitWithTwoResults(const BuiltinEmission& out, llvm::StringRef detail, unsigned stored) {
  llvm::Value* pair = callX86Intrinsic(out, detail, {out.operands.begin(), out.operands.end() - 1});
  out.builder.CreateAlignedStore(out.builder.CreateExtractValue(pair, stored), out.operands.back(),
                                 llvm::Align());
  return out.builder.CreateExtractValue(pair, 1 - stored);
}

/// All ones in the lanes where the comparison holds. The fifth bit of a predicate only reverses whether a
/// quiet NaN raises an exception.
llvm::Value* emitComparison(const BuiltinEmission& out, llvm::StringRef detail) {
  using enum llvm::CmpInst::Predicate;
  constexpr llvm::CmpInst::Predicate Predicates[] = {
      FCMP_OEQ, FCMP_OLT, FCMP_OLE, FCMP_UNO,   FCMP_UNE, FCMP_UGE, FCMP_UGT, FCMP_ORD,
      FCMP_UEQ, FCMP_ULT, FCMP_ULE, FCMP_FALSE, FCMP_ONE, FCMP_OGE, FCMP_OGT, FCMP_TRUE};
  ir::FunctionBuilder& builder = out.builder;
  uint64_t number = 0;
  if (detail.getAsInteger(10, number)) number = out.constantAt(2);
  const llvm::CmpInst::Predicate predicate = Predicates[number % 16];
  if (predicate == FCMP_FALSE) return llvm::Constant::getNullValue(out.resultType());
  if (predicate == FCMP_TRUE) return llvm::Constant::getAllOnesValue(out.resultType());
  const bool signals = (number % 4 == 1 || number % 4 == 2) != (number >= 16);
  llvm::Value* truths = signals ? builder.CreateFCmpS(predicate, out.operands[0], out.operands[1])
                                : builder.CreateFCmp(predicate, out.operands[0], out.operands[1]);
  auto* type = llvm::cast<llvm::VectorType>(out.resultType());
  return builder.CreateBitCast(builder.CreateSExt(truths, llvm::VectorType::getInteger(type)), type);
}

/// Multiplies the low halves of 64-bit lanes.
llvm::Value* emitWideningProduct(const BuiltinEmission& out, bool isSigned) {
  ir::FunctionBuilder& builder = out.builder;
  const auto lowHalves = [&](llvm::Value* operand) {
    llvm::Value* lanes = builder.CreateBitCast(operand, out.resultType());
    return isSigned ? builder.CreateAShr(builder.CreateShl(lanes, 32), 32)
                    : builder.CreateAnd(lanes, UINT32_MAX);
  };
  llvm::Value* left = lowHalves(out.operands[0]);
  return builder.CreateMul(left, lowHalves(out.operands[1]));
}

/// Of a vector, only the first lane is stored.
void emitNontemporalStore(const BuiltinEmission& out) {
  llvm::Value* value = out.operands[1];
  if (value->getType()->isVectorTy()) value = out.builder.CreateExtractElement(value, uint64_t{0});
  markNontemporal(*out.builder.CreateAlignedStore(value, out.operands[0], llvm::Align()));
}

/// MXCSR only moves to and from memory.
llvm::Value* emitControlRegisterAccess(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Value* slot = builder.makeSlot(builder.getInt32Ty(), llvm::Align(4));
  if (out.operands.empty()) {
    callX86Intrinsic(out, "sse.stmxcsr", {slot});
    return builder.CreateLoad(builder.getInt32Ty(), slot);
  }
  builder.CreateStore(out.operands[0], slot);
  return emitMapped(out, "sse.ldmxcsr", {slot});
}

} // namespace

llvm::Value* coerce(ir::FunctionBuilder& builder, llvm::Value* value, llvm::Type* type) {
  if (value->getType()->isIntegerTy() == type->isIntegerTy())
    return type->isIntegerTy() ? builder.CreateZExtOrTrunc(value, type) : builder.CreateBitCast(value, type);
  if (type->isIntegerTy())
    return builder.CreateZExt(builder.CreateBitCast(value, builder.getIntNTy(lanesOf(value->getType()))),
                              type);
  return builder.CreateBitCast(builder.CreateTrunc(value, builder.getIntNTy(lanesOf(type))), type);
}

llvm::Value* callX86Intrinsic(const BuiltinEmission& out, llvm::StringRef detail, X86Operands operands) {
  const auto [name, extra] = detail.split(':');
  if (unsigned number = 0; !extra.getAsInteger(10, number)) operands.push_back(out.builder.getInt32(number));
  const intrinsic::ID id =
      name.empty() ? intrinsic::getIntrinsicForClangBuiltin("x86", out.call.directCallee()->name->text())
                   : intrinsic::lookupIntrinsicID("llvm.x86." + name.str());
  llvm::Function* function = intrinsic::getOrInsertDeclaration(&out.state.module.module, id);
  for (const auto [operand, type] : llvm::zip(operands, function->getFunctionType()->params()))
    operand = coerce(out.builder, operand, type);
  return out.builder.CreateCall(function, operands);
}

llvm::Value* emitX86Builtin(const BuiltinEmission& out) {
  const X86Builtin builtin =
      *findX86Builtin(out.call.directCallee()->name->text(), out.state.module.env.target);
  requireFeatures(out.state, out.call, builtin.features);
  ir::FunctionBuilder& builder = out.builder;
  const llvm::ArrayRef operands = out.operands;
  switch (builtin.operation) {
  case Mapped: return emitMapped(out, builtin.detail, X86Operands(operands));
  case ExtractLane: return builder.CreateExtractElement(operands[0], operands[1]);
  case InsertLane: return builder.CreateInsertElement(operands[0], operands[1], operands[2]);
  case Compare: return emitComparison(out, builtin.detail);
  case MultiplySigned:
  case MultiplyUnsigned: return emitWideningProduct(out, builtin.operation == MultiplySigned);
  case Undefined: return llvm::Constant::getNullValue(out.resultType());
  case StoreNontemporal: emitNontemporalStore(out); return nullptr;
  case LeadingZeros: return out.intrinsic(intrinsic::ctlz, {operands[0], builder.getFalse()});
  case TrailingZeros: return out.intrinsic(intrinsic::cttz, {operands[0], builder.getFalse()});
  case StoresFirstResult: return emitWithTwoResults(out, builtin.detail, 0);
  case StoresSecondResult: return emitWithTwoResults(out, builtin.detail, 1);
  case SplitsLastOperand:
    return emitMapped(out, builtin.detail, {operands[0], builder.CreateLShr(operands[1], 32), operands[1]});
  case ControlRegister: return emitControlRegisterAccess(out);
  case Prefetch:
    return out.intrinsic(intrinsic::prefetch, {operands[0], builder.getInt32(builtin.detail == "1"),
                                               builder.getInt32(3), builder.getInt32(1)});
  default:
    return builtin.operation >= MaskAnd
               ? emitAvx512Builtin(out, builtin)
               : emitX86Shuffle(out, builtin.operation, out.constantAt(operands.size() - 1));
  }
}

} // namespace trefoil::c
