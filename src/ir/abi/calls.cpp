#include "ir/abi/aarch64.h"
#include "ir/abi/abi.h"
#include "ir/abi/microsoft.h"
#include "ir/abi/parts.h"
#include "ir/abi/x86_64.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Module.h>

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
  if (passing.slotAlignment) attributes.addStackAlignmentAttr(passing.slotAlignment);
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

/// A _BitInt fills its bytes with its sign.
llvm::Type* storedType(const Passing& passing) {
  return passing.scalar->isIntegerTy() ? llvm::Type::getIntNTy(passing.scalar->getContext(), passing.size * 8)
                                       : passing.scalar;
}

void storeScalar(FunctionBuilder& builder, const Passing& passing, llvm::Value* value, Address to) {
  if (passing.scalar->isIntegerTy())
    value = builder.CreateIntCast(value, storedType(passing), passing.isSigned);
  builder.CreateAlignedStore(value, to.pointer, to.alignment);
}

llvm::Value* loadScalar(FunctionBuilder& builder, const Passing& passing, Address from) {
  return builder.CreateTrunc(builder.CreateAlignedLoad(storedType(passing), from.pointer, from.alignment),
                             passing.scalar);
}

Address copyOf(FunctionBuilder& builder, const Passing& passing, Operand value) {
  const Address copy = builder.makeTemporary(passing.size, stackAlignment(passing));
  if (passing.scalar)
    storeScalar(builder, passing, value.value, copy);
  else
    builder.CreateMemCpy(copy.pointer, copy.alignment, value.value, value.alignment, passing.size);
  return copy;
}

llvm::SmallVector<llvm::Value*, 2> partsOf(FunctionBuilder& builder, const Passing& passing, Operand value) {
  const Address whole = passing.scalar ? copyOf(builder, passing, value) : value.address();
  return llvm::map_to_vector<2>(
      passing.parts, [&](const AbiType::Leaf& part) { return loadPart(builder, whole, passing.size, part); });
}

void addArgument(FunctionBuilder& builder, const Passing& passing, Operand argument,
                 llvm::SmallVectorImpl<llvm::Value*>& values) {
  if (passing.way == Way::Scalar) return values.push_back(argument.value);
  if (passing.way == Way::InParts) return values.append(partsOf(builder, passing, argument));
  // LLVM makes the copy on the stack, but takes its alignment for that of the original too.
  const bool servesAsItIs =
      passing.way == Way::InMemory && !passing.scalar && argument.alignment >= stackAlignment(passing);
  values.push_back(servesAsItIs ? argument.value : copyOf(builder, passing, argument).pointer);
}

/// `values` has the hidden pointer already, if there is one.
llvm::CallInst* makeCall(FunctionBuilder& builder, const Signature& signature, llvm::Value* callee,
                         llvm::ArrayRef<Operand> arguments, llvm::SmallVectorImpl<llvm::Value*>& values) {
  for (const auto [passing, argument] : llvm::zip(signature.arguments, arguments))
    addArgument(builder, passing, argument, values);
  llvm::CallInst* call = builder.CreateCall(signature.type, callee, values);
  call->setAttributes(signature.attributes);
  call->setCallingConv(signature.convention);
  if (builder.getIsFPConstrained()) builder.setConstrainedFPCallAttr(call);
  return call;
}

void storeResultParts(FunctionBuilder& builder, const Passing& result, llvm::CallInst* call, Address to) {
  for (const auto [index, part] : llvm::enumerate(result.parts))
    storePart(builder, to, result.size, part,
              result.parts.size() == 1 ? call : builder.CreateExtractValue(call, index));
}

Operand receive(FunctionBuilder& builder, const Passing& passing, llvm::Argument*& next) {
  if (passing.way == Way::Scalar) return next++;
  Address whole;
  if (passing.usesMemory()) {
    // gcc aligns the copy that it points to no further than the stack is aligned.
    whole = {next++, passing.way == Way::InMemory ? stackAlignment(passing)
                                                  : std::min(passing.alignment, llvm::Align(16))};
  } else {
    whole = builder.makeTemporary(passing.size, passing.alignment);
    for (const AbiType::Leaf& part : passing.parts) storePart(builder, whole, passing.size, part, next++);
  }
  return passing.scalar ? Operand(loadScalar(builder, passing, whole)) : whole;
}

} // namespace

Convention Convention::of(const Target& target) {
  const auto has = [&](llvm::StringRef feature) { return llvm::is_contained(target.features, feature); };
  return {target.triple.isAArch64() ? Kind::Aapcs64 : Kind::SystemV, has("+avx512f") ? 64U
                                                                     : has("+avx")   ? 32U
                                                                                     : 16U};
}

Signature makeSignature(llvm::LLVMContext& context, const AbiType& result, llvm::ArrayRef<AbiType> arguments,
                        std::optional<size_t> fixedCount, Convention convention) {
  Signature signature;
  const size_t namedCount = fixedCount.value_or(arguments.size());
  if (convention.kind == Convention::Kind::Aapcs64)
    aarch64::classify(context, result, arguments, signature);
  else if (convention.kind == Convention::Kind::Microsoft)
    microsoft::classify(context, result, arguments, signature);
  else
    x86_64::classify(result, arguments, namedCount, convention.vectorRegisterSize, signature);

  llvm::SmallVector<llvm::Type*, 8> types;
  llvm::SmallVector<llvm::AttributeSet, 8> attributes;
  const auto add = [&](const Passing& passing, bool isResult, bool isFixed) {
    attributes.append(passing.usesMemory() ? 1 : passing.parts.size(),
                      attributesOf(context, passing, isResult));
    if (!isFixed) return;
    if (passing.usesMemory()) types.push_back(llvm::PointerType::getUnqual(context));
    for (const AbiType::Leaf& part : passing.parts) types.push_back(part.type);
  };
  const bool hasHiddenPointer = signature.result.usesMemory();
  if (hasHiddenPointer) add(signature.result, /*isResult=*/true, /*isFixed=*/true);
  for (const auto [index, passing] : llvm::enumerate(signature.arguments))
    add(passing, /*isResult=*/false, index < namedCount);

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
  const bool needsTemporary =
      returned.usesMemory() && (returned.scalar || result.alignment < returned.alignment);
  const Address hidden = needsTemporary ? builder.makeTemporary(returned.size, returned.alignment) : result;
  if (returned.usesMemory()) values.push_back(hidden.pointer);
  llvm::CallInst* call = makeCall(builder, signature, callee, arguments, values);
  if (returned.scalar) return call;
  if (needsTemporary)
    builder.CreateMemCpy(result.pointer, result.alignment, hidden.pointer, hidden.alignment, returned.size);
  storeResultParts(builder, returned, call, result);
  return call;
}

void emitTailCall(FunctionBuilder& builder, const Signature& signature, llvm::Value* callee,
                  llvm::ArrayRef<Operand> arguments) {
  llvm::SmallVector<llvm::Value*, 8> values;
  llvm::CallInst* call = makeCall(builder, signature, callee, arguments, values);
  call->setTailCallKind(llvm::CallInst::TCK_MustTail);
  if (call->getType()->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(call);
  builder.endBlock();
}

llvm::Value* scalarResult(FunctionBuilder& builder, const Signature& signature, llvm::CallInst* call) {
  const Passing& result = signature.result;
  if (!result.scalar || result.scalar->isVoidTy()) return nullptr;
  if (result.way == Way::Scalar) return call;
  if (result.usesMemory()) return loadScalar(builder, result, {call->getArgOperand(0), result.alignment});
  const Address whole = builder.makeTemporary(result.size, result.alignment);
  storeResultParts(builder, result, call, whole);
  return loadScalar(builder, result, whole);
}

Received receiveParameters(FunctionBuilder& builder, const Signature& signature) {
  Received received;
  llvm::Argument* next = builder.function().arg_begin();
  const Passing& result = signature.result;
  if (result.usesMemory())
    received.result = {next++, result.alignment};
  else if (!result.scalar)
    received.result = builder.makeTemporary(result.size, result.alignment, "result");
  for (const Passing& passing : signature.arguments)
    received.parameters.push_back(receive(builder, passing, next));
  return received;
}

void emitReturn(FunctionBuilder& builder, const Signature& signature, Operand value) {
  const Passing& result = signature.result;
  if (result.usesMemory() && result.scalar && value.value)
    storeScalar(builder, result, value.value, {builder.function().getArg(0), result.alignment});
  if (signature.type->getReturnType()->isVoidTy()) {
    builder.CreateRetVoid();
  } else if (result.way == Way::Scalar) {
    builder.CreateRet(value.value);
  } else if (auto parts = partsOf(builder, result, value); parts.size() == 1) {
    builder.CreateRet(parts[0]);
  } else {
    builder.CreateAggregateRet(parts.data(), parts.size());
  }
  builder.endBlock();
}

Address emitVaArg(FunctionBuilder& builder, llvm::Value* list, const AbiType& type) {
  const bool isAArch64 = builder.function().getParent()->getTargetTriple().isAArch64();
  return (isAArch64 ? aarch64::emitVaArg : x86_64::emitVaArg)(builder, list, type);
}

} // namespace trefoil::ir
