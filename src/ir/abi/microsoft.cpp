// Microsoft's calling convention for x86-64, which `ms_abi` asks for. Each argument takes one word: itself if
// it has 1, 2, 4 or 8 bytes, and otherwise its address.

#include "ir/abi/microsoft.h"

#include "ir/abi/parts.h"

namespace trefoil::ir::microsoft {
namespace {

using Way = Passing::Way;

Passing pass(llvm::LLVMContext& context, const AbiType& type, bool isResult) {
  llvm::Type* value = type.isComposite() ? nullptr : type.scalar;
  const bool isPlain =
      value && (value->isVoidTy() || value->isIntOrPtrTy() || value->isFloatTy() || value->isDoubleTy());
  if (isPlain && type.size <= 8) {
    Passing passing(Way::Scalar, type, {{0, value}});
    if (value->isIntegerTy(1)) passing.extension = llvm::Attribute::ZExt;
    return passing;
  }
  if (type.size <= 8 && llvm::isPowerOf2_64(type.size) && (isResult || !value || !isLoneFloatVector(value)))
    return {Way::InParts, type, {{0, llvm::Type::getIntNTy(context, type.size * 8)}}};
  if (!isResult) return {Way::ByAddress, type};
  if (type.size == 0) return {Way::InParts, type};
  if (value && type.size == 16 && !value->isFloatingPointTy())
    return {Way::InParts, type, {{0, llvm::FixedVectorType::get(llvm::Type::getInt64Ty(context), 2)}}};
  return {Way::InMemory, type};
}

} // namespace

void classify(llvm::LLVMContext& context, const AbiType& result, llvm::ArrayRef<AbiType> arguments,
              Signature& signature) {
  signature.convention = llvm::CallingConv::Win64;
  signature.result = pass(context, result, /*isResult=*/true);
  for (const AbiType& argument : arguments)
    signature.arguments.push_back(pass(context, argument, /*isResult=*/false));
}

} // namespace trefoil::ir::microsoft
