#include "c/lower/types.h"

#include "c/lower/abi_types.h"
#include "target/c_types.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace trefoil::c {

TypeLowering::TypeLowering(llvm::LLVMContext& context, const Target& target)
    : context_(context), convention_(ir::Convention::of(target)) {
  using enum TypeKind;
  const auto define = [&](std::initializer_list<TypeKind> kinds, llvm::Type* type) {
    for (const TypeKind kind : kinds) scalars_[static_cast<size_t>(kind)] = type;
  };
  define({Void}, llvm::Type::getVoidTy(context));
  define({Bool}, llvm::Type::getInt1Ty(context));
  define({Char, SignedChar, UnsignedChar}, llvm::Type::getInt8Ty(context));
  define({Short, UnsignedShort}, llvm::Type::getInt16Ty(context));
  define({Int, UnsignedInt}, llvm::Type::getInt32Ty(context));
  define({Long, UnsignedLong, LongLong, UnsignedLongLong}, llvm::Type::getInt64Ty(context));
  define({Int128, UnsignedInt128}, llvm::Type::getInt128Ty(context));
  define({BFloat16}, llvm::Type::getBFloatTy(context));
  define({Float16}, llvm::Type::getHalfTy(context));
  define({Float128}, llvm::Type::getFP128Ty(context));
  define({Float}, llvm::Type::getFloatTy(context));
  define({Double}, llvm::Type::getDoubleTy(context));
  define({LongDouble}, cTypesOf(target.triple).hasQuadLongDouble ? llvm::Type::getFP128Ty(context)
                                                                 : llvm::Type::getX86_FP80Ty(context));
  define({Pointer}, llvm::PointerType::getUnqual(context));
}

llvm::Type* TypeLowering::derivedValueType(QualType type) const {
  if (type->isBitInt()) return llvm::Type::getIntNTy(context_, type->width());
  llvm::Type* lane = valueType(type->element);
  if (type->isComplex()) return llvm::StructType::get(lane, lane);
  widestVector_ = std::max(widestVector_, type->size() * 8);
  return llvm::FixedVectorType::get(lane, type->length);
}

llvm::Type* TypeLowering::memoryType(QualType type) const {
  // LLVM would pad a very wide integer more than the ABI does.
  if (type->isValue() && !(type->isBitInt() && type->size() > 16)) return storedType(type);
  if (type->isArray()) return llvm::ArrayType::get(memoryType(type->element), type->length);
  llvm::Type* byte = llvm::Type::getInt8Ty(context_);
  return type->isVoid() || type->isFunction() ? byte : llvm::ArrayType::get(byte, type->size());
}

const ir::Signature& TypeLowering::signatureOf(QualType result, llvm::ArrayRef<QualType> arguments,
                                               std::optional<size_t> fixedCount, bool usesMsAbi) {
  const auto makeAnew = [&] {
    const auto describe = [&](QualType type) { return describeForCalls(*this, type); };
    return &signatures_.emplace_back(
        ir::makeSignature(context_, describe(result), llvm::map_to_vector<6>(arguments, describe), fixedCount,
                          usesMsAbi ? ir::Convention{ir::Convention::Kind::Microsoft} : convention_));
  };
  const auto isKnownByKind = [](QualType type) {
    return type->kind <= TypeKind::Pointer && !type->isBitInt();
  };
  if (usesMsAbi || !isKnownByKind(result) || !llvm::all_of(arguments, isKnownByKind)) return *makeAnew();

  llvm::SmallString<16> kinds;
  kinds += static_cast<char>(result->kind);
  for (const QualType argument : arguments) kinds += static_cast<char>(argument->kind);
  if (fixedCount) kinds.insert(kinds.begin() + 1 + *fixedCount, '.');
  const ir::Signature*& known = signaturesByKinds_[kinds];
  if (!known) known = makeAnew();
  return *known;
}

const ir::Signature& TypeLowering::signatureOf(QualType function) {
  const ir::Signature*& known = signaturesByType_[function.get()];
  if (known) return *known;
  const bool isOpen = function->isVariadic || !function->hasPrototype;
  known = &signatureOf(function->element, function->parameters(),
                       isOpen ? std::optional(function->length) : std::nullopt, function->usesMsAbi);
  return *known;
}

const ir::Signature& TypeLowering::signatureOfCall(const CallExpr& call) {
  const QualType function = call.functionType();
  const auto arguments =
      llvm::map_to_vector<6>(call.arguments, [&](const Expr* argument) { return argument->type; });
  // A function without a prototype may turn out to be variadic, unless its definition is in sight.
  std::optional<size_t> fixedCount = function->hasPrototype ? function->length : arguments.size();
  if (const Function* callee = call.directCallee();
      callee && callee->body && !callee->definedType->isVariadic)
    fixedCount.reset();
  return signatureOf(function->element, arguments, fixedCount, function->usesMsAbi);
}

} // namespace trefoil::c
