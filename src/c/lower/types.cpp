#include "c/lower/types.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace trefoil::c {

TypeLowering::TypeLowering(llvm::LLVMContext& context) : context_(context) {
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
  define({LongDouble}, llvm::Type::getX86_FP80Ty(context));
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

void TypeLowering::addLeaves(QualType type, uint64_t offset, ir::AbiType& description) const {
  if (type->isAtomic()) return addLeaves(type->element, offset, description);
  if (type->isValue() && !type->isComplex()) return description.leaves.push_back({offset, storedType(type)});
  if (type->size() == 0) return;
  if (!type->isRecord()) {
    for (uint64_t i = 0; i < type->length; ++i)
      addLeaves(type->element, offset + i * type->element->size(), description);
    return;
  }
  for (const Field& field : type->tag->fields) {
    if (!field.isBitField) addLeaves(field.type, offset + field.offset, description);
    if (field.width == 0) continue;
    for (unsigned byte = field.firstBit / 8; byte * 8 < field.firstBit + field.width; ++byte)
      description.leaves.push_back({offset + field.offset + byte, llvm::Type::getInt8Ty(context_)});
  }
}

ir::AbiType TypeLowering::describe(QualType type) const {
  if (!type->isRecord()) {
    const uint64_t alignment = type->isBitInt()    ? type->alignment()
                               : type->isComplex() ? type->size() / 2
                                                   : type->size();
    ir::AbiType value{valueType(type), type->isSigned, type->size(), llvm::Align(alignment)};
    value.isComplex = type->isComplex();
    if (value.isComplex) addLeaves(type, 0, value);
    return value;
  }
  // An alignment given to a typedef name does not change how its values are passed.
  ir::AbiType description{nullptr, false, type->size(), llvm::Align(type->tag->alignment)};
  const QualType passedAs =
      type->tag->isTransparent && !type->tag->fields.empty() ? type->tag->fields[0].type : type;
  if (type->size() <= ir::AbiType::MaxInspectedSize) addLeaves(passedAs, 0, description);
  return description;
}

ir::Signature TypeLowering::signatureOf(QualType result, llvm::ArrayRef<QualType> arguments,
                                        std::optional<size_t> fixedCount) const {
  return ir::makeSignature(context_, describe(result),
                           llvm::map_to_vector<6>(arguments, [&](QualType type) { return describe(type); }),
                           fixedCount);
}

const ir::Signature& TypeLowering::signatureOf(QualType function) {
  const ir::Signature*& known = signaturesByType_[function.get()];
  if (known) return *known;
  const bool isOpen = function->isVariadic || !function->hasPrototype;
  known = &signatures_.emplace_back(signatureOf(function->element, function->parameters(),
                                                isOpen ? std::optional(function->length) : std::nullopt));
  return *known;
}

ir::Signature TypeLowering::signatureOfCall(const CallExpr& call) const {
  const QualType function = call.functionType();
  const auto arguments =
      llvm::map_to_vector<6>(call.arguments, [&](const Expr* argument) { return argument->type; });
  // A function without a prototype may turn out to be variadic, unless its definition is in sight.
  std::optional<size_t> fixedCount = function->hasPrototype ? function->length : arguments.size();
  if (const Function* callee = call.directCallee();
      callee && callee->body && !callee->definedType->isVariadic)
    fixedCount.reset();
  return signatureOf(function->element, arguments, fixedCount);
}

} // namespace trefoil::c
