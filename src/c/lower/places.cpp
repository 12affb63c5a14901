#include "c/lower/places.h"

#include "c/lower/aggregates.h"
#include "c/lower/arithmetic.h"
#include "c/lower/atomic_objects.h"
#include "c/lower/locals.h"
#include "c/lower/values.h"

namespace trefoil::c {
namespace {

Place placeOfSymbol(FunctionLowering& state, const Expr& expr) {
  const Symbol& symbol = *symbolOf(expr);
  const auto* variable = as<Variable>(&symbol);
  if (variable && variable->storage == Storage::Automatic) {
    const Place place = placeOfLocal(state, *variable);
    if (expr.kind == ExprKind::CompoundLiteral) initialize(state, place, *variable->initializer);
    return place;
  }
  return placeOfGlobal(state, symbol);
}

/// Where a pointer comes straight from an object, what it points to is as packed, or as punned, as that is.
Place placeOfTarget(FunctionLowering& state, const Expr& pointer) {
  const QualType type = pointer.type->element;
  if (pointer.kind == ExprKind::AddressOf) return emitPlace(state, *operandOf(pointer));
  const bool isOffset = pointer.kind == ExprKind::PointerOffset;
  const bool isDecay = pointer.kind == ExprKind::Cast && operandOf(pointer)->type->isArray();
  if (!isOffset && !isDecay) return {type, {emitScalar(state, pointer), alignmentOf(type)}};

  const Place whole =
      isOffset ? placeOfTarget(state, *leftOf(pointer)) : emitPlace(state, *operandOf(pointer));
  llvm::Value* address = whole.address.pointer;
  if (isOffset)
    address = offsetPointer(state, pointer.op, address, emitScalar(state, *rightOf(pointer)), type);
  return {.type = type,
          .address = {address, std::min(whole.address.alignment, alignmentOf(type))},
          .path = {.mayAliasAnything = whole.path.mayAliasAnything || whole.type->mayAlias}};
}

bool isPadded(QualType type) { return type->isBool() || type->isBitInt(); }

void markAccess(FunctionLowering& state, llvm::Instruction* access, const Place& place) {
  if (state.module.aliasing)
    access->setMetadata(llvm::LLVMContext::MD_tbaa, state.module.aliasing->tagFor(place.type, place.path));
}

llvm::LoadInst* loadUnit(FunctionLowering& state, const Place& place) {
  return state.builder.CreateAlignedLoad(state.builder.getIntNTy(place.bitField->unitSize * 8),
                                         place.address.pointer, place.address.alignment,
                                         place.type.isVolatile());
}

/// Extracts the bit-field that begins at bit `first` of `unit`.
llvm::Value* extractBits(FunctionLowering& state, llvm::Value* unit, unsigned first, const Place& place) {
  ir::FunctionBuilder& builder = state.builder;
  const unsigned unitWidth = unit->getType()->getIntegerBitWidth();
  const unsigned width = place.bitField->width;
  llvm::Value* bits = unit;
  if (place.type->isSigned && width < unitWidth) {
    bits = builder.CreateAShr(builder.CreateShl(unit, unitWidth - first - width), unitWidth - width);
  } else {
    if (first != 0) bits = builder.CreateLShr(bits, first);
    if (first + width < unitWidth)
      bits = builder.CreateAnd(bits, llvm::APInt::getLowBitsSet(unitWidth, width));
  }
  return builder.CreateIntCast(bits, state.types.valueType(place.type), place.type->isSigned);
}

llvm::Value* storeBitField(FunctionLowering& state, const Place& place, llvm::Value* value) {
  ir::FunctionBuilder& builder = state.builder;
  const Field& field = *place.bitField;
  const unsigned unitWidth = field.unitSize * 8;
  llvm::Value* unit = builder.CreateZExtOrTrunc(value, builder.getIntNTy(unitWidth));
  if (field.width != unitWidth) {
    const llvm::APInt mask = llvm::APInt::getBitsSet(unitWidth, field.firstBit, field.firstBit + field.width);
    llvm::Value* others = builder.CreateAnd(loadUnit(state, place), ~mask);
    unit = builder.CreateOr(others, builder.CreateAnd(builder.CreateShl(unit, field.firstBit), mask));
  }
  builder.CreateAlignedStore(unit, place.address.pointer, place.address.alignment, place.type.isVolatile());
  return extractBits(state, value, 0, place);
}

} // namespace

Place placeOfGlobal(FunctionLowering& state, const Symbol& symbol) {
  llvm::GlobalValue* global = state.module.addressOf(symbol);
  llvm::Value* address = global;
  if (global->isThreadLocal()) address = state.builder.CreateThreadLocalAddress(global);
  const auto* variable = as<Variable>(&symbol);
  return {symbol.type, {address, variable ? alignmentOf(*variable) : llvm::Align()}};
}

Place placeOfMember(FunctionLowering& state, const Place& record, const Field& field) {
  return {.type = field.type->isArray()
                      ? field.type
                      : QualType(field.type.get(), field.type.qualifiers() | record.type.qualifiers()),
          .address =
              state.builder.offsetInside(record.address, field.offset, field.name ? field.name->text() : ""),
          .bitField = field.isBitField ? &field : nullptr,
          .path = record.path.intoMember(record.type, field)};
}

Place emitPlace(FunctionLowering& state, const Expr& expr) {
  switch (expr.kind) {
  case ExprKind::Reference:
  case ExprKind::CompoundLiteral: return placeOfSymbol(state, expr);
  case ExprKind::Dereference: return placeOfTarget(state, *operandOf(expr));
  case ExprKind::String:
    return {expr.type, {state.module.addressOf(*as<StringExpr>(&expr)), alignmentOf(expr.type)}};
  case ExprKind::Member: {
    const auto& member = *as<MemberExpr>(&expr);
    const Place record = emitPlace(state, *member.record);
    state.locate(expr.location);
    return placeOfMember(state, record, *member.field);
  }
  default:
    if (expr.kind == ExprKind::Comma && expr.isLvalue) {
      emitIgnored(state, *leftOf(expr));
      return emitPlace(state, *rightOf(expr));
    }
    const ir::Address temporary = makeTemporary(state, expr.type);
    const Place place{.type = expr.type, .address = temporary};
    initialize(state, place, expr);
    return place;
  }
}

llvm::Value* load(FunctionLowering& state, const Place& place) {
  ir::FunctionBuilder& builder = state.builder;
  if (place.bitField) return extractBits(state, loadUnit(state, place), place.bitField->firstBit, place);
  if (LLVM_UNLIKELY(place.type->isAtomic())) return loadAtomic(state, place);
  llvm::Value* value = nullptr;
  if (place.variable) {
    value = state.variables.read(*place.variable);
  } else {
    llvm::LoadInst* access =
        builder.CreateAlignedLoad(state.types.storedType(place.type), place.address.pointer,
                                  place.address.alignment, place.type.isVolatile());
    markAccess(state, access, place);
    if (place.type->isBool() && state.module.env.code.isOptimizing())
      access->setMetadata(
          llvm::LLVMContext::MD_range,
          llvm::MDBuilder(builder.getContext()).createRange(llvm::APInt(8, 0), llvm::APInt(8, 2)));
    value = access;
  }
  return isPadded(place.type) ? builder.CreateTrunc(value, state.types.valueType(place.type)) : value;
}

llvm::Value* store(FunctionLowering& state, const Place& place, llvm::Value* value) {
  if (place.bitField) return storeBitField(state, place, value);
  ir::FunctionBuilder& builder = state.builder;
  llvm::Value* stored =
      isPadded(place.type)
          ? builder.CreateIntCast(value, state.types.storedType(place.type), place.type->isSigned)
          : value;
  if (LLVM_UNLIKELY(place.type->isAtomic()))
    storeAtomic(state, place, value);
  else if (place.variable)
    state.variables.write(*place.variable, stored);
  else
    markAccess(state,
               builder.CreateAlignedStore(stored, place.address.pointer, place.address.alignment,
                                          place.type.isVolatile()),
               place);
  return value;
}

} // namespace trefoil::c
