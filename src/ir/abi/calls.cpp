#include "ir/abi/abi.h"
#include "ir/abi/x86_64.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace trefoil::ir {
namespace {

using Way = Passing::Way;

llvm::Type* resultType(llvm::LLVMContext& context, const Passing& result) {
  if (result.parts.empty()) return llvm::Type::getVoidTy(context);
  if (result.parts.size() == 1) return result.parts[0].type;
  return llvm::StructType::get(
      context, llvm::map_to_vector(result.parts, [](const AbiType::Leaf& part) { return part.type; }));
}

llvm::Align stackAlignment(const Passing& passing) { return std::max(passing.alignment, llvm::Align(8)); }

llvm::AttributeSet attributesOf(llvm::LLVMContext& context, const Passing& passing, bool isResult) {
  llvm::AttrBuilder attributes(context);
  if (passing.extension != llvm::Attribute::None) attributes.addAttribute(passing.extension);
  if (passing.way == Way::Scalar && !isResult) attributes.addAttribute(llvm::Attribute::NoUndef);
  if (passing.way == Way::InMemory) {
    llvm::Type* bytes = llvm::ArrayType::get(llvm::Type::getInt8Ty(context), passing.size);
    if (isResult) {
      attributes.addStructRetAttr(bytes).addAlignmentAttr(passing.alignment);
      for (const auto kind :
           {llvm::Attribute::NoAlias, llvm::Attribute::Writable, llvm::Attribute::DeadOnUnwind})
        attributes.addAttribute(kind);
    } else {
      attributes.addByValAttr(bytes).addAlignmentAttr(stackAlignment(passing));
    }
  }
  return llvm::AttributeSet::get(context, attributes);
}

llvm::Value* loadPart(FunctionBuilder& builder, Address whole, const AbiType::Leaf& part) {
  const Address address = builder.offsetInside(whole, part.offset);
  return builder.CreateAlignedLoad(part.type, address.pointer, address.alignment);
}

void storePart(FunctionBuilder& builder, Address whole, const AbiType::Leaf& part, llvm::Value* value) {
  const Address address = builder.offsetInside(whole, part.offset);
  builder.CreateAlignedStore(value, address.pointer, address.alignment);
}

/// LLVM takes the alignment of the stack copy for that of the original too.
llvm::Value* alignedForStack(FunctionBuilder& builder, Address original, const Passing& passing) {
  if (original.alignment >= stackAlignment(passing)) return original.pointer;
  const Address copy = builder.makeTemporary(passing.size, stackAlignment(passing));
  builder.CreateMemCpy(copy.pointer, copy.alignment, original.pointer, original.alignment, passing.size);
  return copy.pointer;
}

} // namespace

Signature makeSignature(llvm::LLVMContext& context, const AbiType& result, llvm::ArrayRef<AbiType> arguments,
                        std::optional<size_t> fixedCount) {
  Signature signature;
  x86_64::classify(result, arguments, signature);

  llvm::SmallVector<llvm::Type*, 8> types;
  llvm::SmallVector<llvm::AttributeSet, 8> attributes;
  const auto add = [&](const Passing& passing, bool isResult, bool isFixed) {
    attributes.append(passing.way == Way::InMemory ? 1 : passing.parts.size(),
                      attributesOf(context, passing, isResult));
    if (!isFixed) return;
    if (passing.way == Way::InMemory) types.push_back(llvm::PointerType::getUnqual(context));
    for (const AbiType::Leaf& part : passing.parts) types.push_back(part.type);
  };
  const bool hasHiddenPointer = signature.result.way == Way::InMemory;
  if (hasHiddenPointer) add(signature.result, /*isResult=*/true, /*isFixed=*/true);
  for (const auto [index, passing] : llvm::enumerate(signature.arguments))
    add(passing, /*isResult=*/false, !fixedCount || index < *fixedCount);

  signature.type =
      llvm::FunctionType::get(resultType(context, signature.result), types, fixedCount.has_value());
  const llvm::AttributeSet onResult =
      hasHiddenPointer ? llvm::AttributeSet() : attributesOf(context, signature.result, /*isResult=*/true);
  const auto noUnwind = llvm::AttributeSet().addAttribute(context, llvm::Attribute::NoUnwind);
  signature.attributes = llvm::AttributeList::get(context, noUnwind, onResult, attributes);
  return signature;
}

llvm::CallInst* emitCall(FunctionBuilder& builder, const Signature& signature, llvm::Value* callee,
                         llvm::ArrayRef<Operand> arguments, Address result) {
  llvm::SmallVector<llvm::Value*, 8> values;
  // The callee relies on the alignment of its result, which a member of a packed struct may lack.
  const Passing& returned = signature.result;
  const bool needsCopy = returned.way == Way::InMemory && result.alignment < returned.alignment;
  const Address hidden = needsCopy ? builder.makeTemporary(returned.size, returned.alignment) : result;
  if (returned.way == Way::InMemory) values.push_back(hidden.pointer);
  for (const auto [passing, argument] : llvm::zip(signature.arguments, arguments)) {
    if (passing.way == Way::Scalar)
      values.push_back(argument.value);
    else if (passing.way == Way::InMemory)
      values.push_back(alignedForStack(builder, argument.address(), passing));
    else
      for (const AbiType::Leaf& part : passing.parts)
        values.push_back(loadPart(builder, argument.address(), part));
  }
  llvm::CallInst* call = builder.CreateCall(signature.type, callee, values);
  call->setAttributes(signature.attributes);
  if (builder.getIsFPConstrained()) builder.setConstrainedFPCallAttr(call);
  if (needsCopy)
    builder.CreateMemCpy(result.pointer, result.alignment, hidden.pointer, hidden.alignment, returned.size);
  if (returned.way == Way::InParts)
    for (const auto [index, part] : llvm::enumerate(returned.parts))
      storePart(builder, result, part,
                returned.parts.size() == 1 ? call : builder.CreateExtractValue(call, index));
  return call;
}

Received receiveParameters(FunctionBuilder& builder, const Signature& signature) {
  Received received;
  llvm::Argument* next = builder.function().arg_begin();
  if (signature.result.way == Way::InMemory) received.result = {next++, signature.result.alignment};
  if (signature.result.way == Way::InParts)
    received.result = builder.makeTemporary(signature.result.size, signature.result.alignment, "result");
  for (const Passing& passing : signature.arguments) {
    if (passing.way != Way::InParts) {
      received.parameters.emplace_back(Address{next++, stackAlignment(passing)});
      continue;
    }
    const Address whole = builder.makeTemporary(passing.size, passing.alignment);
    for (const AbiType::Leaf& part : passing.parts) storePart(builder, whole, part, next++);
    received.parameters.emplace_back(whole);
  }
  return received;
}

void emitReturn(FunctionBuilder& builder, const Signature& signature, Operand value) {
  if (signature.type->getReturnType()->isVoidTy()) {
    builder.CreateRetVoid();
  } else if (signature.result.way == Way::Scalar) {
    builder.CreateRet(value.value);
  } else {
    auto parts = llvm::map_to_vector(signature.result.parts, [&](const AbiType::Leaf& part) {
      return loadPart(builder, value.address(), part);
    });
    if (parts.size() == 1)
      builder.CreateRet(parts[0]);
    else
      builder.CreateAggregateRet(parts.data(), parts.size());
  }
  builder.endBlock();
}

Address emitVaArg(FunctionBuilder& builder, llvm::Value* list, const AbiType& type) {
  return x86_64::emitVaArg(builder, list, type);
}

} // namespace trefoil::ir
