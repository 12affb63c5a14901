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

/// A place whose address is still to be moved on, so that `p->a.b[2]` takes one instruction.
struct PendingPlace {
  Place place;
  uint64_t offset = 0;
  const Name* member = nullptr; ///< The last on the way, which gives the instruction its name.

  void enter(const Field& field) {
    place.path = place.path.intoMember(place.type, field);
    place.type = field.type->isArray()
                     ? field.type
                     : QualType(field.type.get(), field.type.qualifiers() | place.type.qualifiers());
    place.bitField = field.isBitField ? &field : nullptr;
    offset += field.offset;
    member = field.name;
  }
};

Place complete(FunctionLowering& state, const PendingPlace& pending) {
  Place place = pending.place;
  if (pending.offset == 0) return place;
  llvm::Value* pointer = place.address.pointer;
  // The pointer has no say in the slot, or the output would differ from run to run.
  KnownOffset& known = state.recentOffsets[pending.offset / 4 % state.recentOffsets.size()];
  if (known.pointer == pointer && known.offset == pending.offset &&
      known.result->getParent() == state.builder.GetInsertBlock()) {
    place.address = {known.result, llvm::commonAlignment(place.address.alignment, pending.offset)};
    return place;
  }
  place.address =
      state.builder.offsetInside(place.address, pending.offset, pending.member ? pending.member->text() : "");
  // The address of an aggregate is mostly passed on, and sharing it would tie up a register. After `longjmp`,
  // no register can be relied on.
  if (auto* result = llvm::dyn_cast<llvm::Instruction>(place.address.pointer);
      result && place.type->isValue() && !state.function.callsReturnsTwice)
    known = {pointer, pending.offset, result};
  return place;
}

PendingPlace approach(FunctionLowering& state, const Expr& expr);

bool isDecayedArray(const Expr& pointer) {
  return pointer.kind == ExprKind::Cast && operandOf(pointer)->type->isArray();
}

/// Where a pointer comes straight from an object, what it points to is as packed, or as punned, as that is.
PendingPlace approachTarget(FunctionLowering& state, const Expr& pointer) {
  const QualType type = pointer.type->element;
  if (pointer.kind == ExprKind::AddressOf) return approach(state, *operandOf(pointer));
  const bool isOffset = pointer.kind == ExprKind::PointerOffset;
  if (!isOffset && !isDecayedArray(pointer)) return {{type, {emitScalar(state, pointer), alignmentOf(type)}}};

  PendingPlace target =
      isOffset ? approachTarget(state, *leftOf(pointer)) : approach(state, *operandOf(pointer));
  Place& place = target.place;
  const auto* index = isOffset && pointer.op == TokenKind::Plus && isDecayedArray(*leftOf(pointer))
                          ? as<IntegerExpr>(rightOf(pointer))
                          : nullptr;
  if (index && index->value < operandOf(*leftOf(pointer))->type->length && !type->hasVariableSize) {
    target.offset += index->value * type->size();
  } else if (isOffset) {
    target = {complete(state, target)};
    // A typedef can give a type more alignment than size, and that holds only for the first element.
    place.address = {
        offsetPointer(state, pointer.op, place.address.pointer, emitScalar(state, *rightOf(pointer)), type),
        llvm::commonAlignment(place.address.alignment, baseElement(type)->size())};
  }
  place = {.type = type,
           .address = {place.address.pointer, std::min(place.address.alignment, alignmentOf(type))},
           .path = {.mayAliasAnything = place.path.mayAliasAnything || place.type->mayAlias}};
  return target;
}

PendingPlace approach(FunctionLowering& state, const Expr& expr) {
  if (expr.kind == ExprKind::Dereference) return approachTarget(state, *operandOf(expr));
  const auto* member = as<MemberExpr>(&expr);
  if (!member) return {emitPlace(state, expr)};
  PendingPlace pending = approach(state, *member->record);
  state.locate(expr.location);
  pending.enter(*member->field);
  return pending;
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
  PendingPlace pending{record};
  pending.enter(field);
  return complete(state, pending);
}

Place emitPlace(FunctionLowering& state, const Expr& expr) {
  switch (expr.kind) {
  case ExprKind::Reference:
  case ExprKind::CompoundLiteral: return placeOfSymbol(state, expr);
  case ExprKind::Dereference:
  case ExprKind::Member: return complete(state, approach(state, expr));
  case ExprKind::String:
    return {expr.type, {state.module.addressOf(*as<StringExpr>(&expr)), alignmentOf(expr.type)}};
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
