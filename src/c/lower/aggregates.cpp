#include "c/lower/aggregates.h"

#include "c/lower/arithmetic.h"
#include "c/lower/atomic_objects.h"
#include "c/lower/calls.h"
#include "c/lower/conditions.h"
#include "c/lower/constants.h"
#include "c/lower/locals.h"
#include "c/lower/statements.h"
#include "c/lower/values.h"

namespace trefoil::c {
namespace {

/// Up to this many scalars are stored one by one; more are copied from a constant, if they are constant.
constexpr uint64_t MaxSeparateStores = 6;

/// How much of an object its initializer gives, not counting bit-fields.
struct Coverage {
  uint64_t bytes = 0;
  uint64_t scalars = 0;
};

Coverage coverageOf(const Expr& value) {
  if (const auto* string = as<StringExpr>(&value))
    return {std::min<uint64_t>(string->bytes.size() + 1, value.type->size()),
            llvm::divideCeil(string->bytes.size(), 8)};
  const auto* list = as<InitializerList>(&value);
  if (!list || list->type->hasLanes()) return {value.type->size(), 1};
  Coverage total;
  for (const auto& [index, part] : list->entries) {
    const Coverage inner = coverageOf(*part);
    total.scalars += inner.scalars;
    if (list->type->isArray() || !list->type->tag->fields[index].isBitField) total.bytes += inner.bytes;
  }
  return total;
}

void copyConstant(FunctionLowering& state, llvm::Constant* value, const Place& to, uint64_t size) {
  llvm::Value* source = state.module.makeConstant(value, to.address.alignment, ".init");
  state.builder.CreateMemCpy(to.address.pointer, to.address.alignment, source, to.address.alignment, size);
}

void clear(FunctionLowering& state, const Place& place) {
  state.builder.CreateMemSet(place.address.pointer, state.builder.getInt8(0), place.type->size(),
                             place.address.alignment);
}

/// Writes what `value` gives. The rest of the place is zero already, unless `isOverBase`.
void fill(FunctionLowering& state, const Place& place, const Expr& value, bool isOverBase) {
  if (!place.type->isAggregate()) return initialize(state, place, value);
  const auto* list = as<InitializerList>(&value);
  const auto* string = as<StringExpr>(&value);
  if (!list && !string) return emitAggregateInto(state, value, place.address);
  if (isOverBase && !(list && list->isFromDesignator)) clear(state, place);
  if (string) {
    llvm::Constant* text = llvm::ConstantDataArray::getString(state.builder.getContext(), string->bytes);
    return copyConstant(state, text, place, coverageOf(value).bytes);
  }
  if (list->base) emitAggregateInto(state, *list->base, place.address);
  for (const auto& [index, part] : list->entries) {
    const QualType element = list->type->element;
    const Place inner =
        element ? Place{.type = element,
                        .address = state.builder.offsetInside(place.address, index * element->size()),
                        .path = {.mayAliasAnything = place.path.mayAliasAnything}}
                : placeOfMember(state, place, list->type->tag->fields[index]);
    fill(state, inner, *part, list->base || (isOverBase && list->isFromDesignator));
  }
}

void emitInitializer(FunctionLowering& state, const Expr& value, const Place& place) {
  const uint64_t size = value.type->size();
  if (value.type->hasVariableSize) {
    state.builder.CreateMemSet(place.address.pointer, state.builder.getInt8(0), emitSize(state, value.type),
                               place.address.alignment);
    return;
  }
  const Coverage coverage = coverageOf(value);
  const bool isDense = coverage.bytes >= size / 4;
  if (coverage.scalars > MaxSeparateStores && isDense && !state.module.unit.readsFloatEnvironment &&
      !findNonConstant(value))
    return copyConstant(state, lowerConstant(state.module, value), place, size);
  if (coverage.bytes < size) clear(state, place);
  fill(state, place, value, /*isOverBase=*/false);
}

} // namespace

void copyAggregate(FunctionLowering& state, const Place& to, const Place& from) {
  if (LLVM_UNLIKELY(to.type->isAtomic() || from.type->isAtomic())) return copyAtomically(state, to, from);
  const uint64_t size = from.type->size();
  if (size == 0) return;
  llvm::CallInst* call = state.builder.CreateMemCpy(to.address.pointer, to.address.alignment,
                                                    from.address.pointer, from.address.alignment, size,
                                                    to.type.isVolatile() || from.type.isVolatile());
  if (state.module.aliasing && !to.path.mayAliasAnything && !from.path.mayAliasAnything && !to.type->mayAlias)
    call->setMetadata(llvm::LLVMContext::MD_tbaa_struct, state.module.aliasing->tagForCopy(from.type));
}

ir::Address makeTemporary(FunctionLowering& state, QualType type) {
  return state.builder.makeTemporary(
      type->size(), llvm::Align(std::max(type->alignment(), type->isRecord() ? type->tag->alignment : 1)));
}

Place emitAggregateAssignment(FunctionLowering& state, const Expr& assignment) {
  const Place from = emitPlace(state, *rightOf(assignment));
  const Place to = emitPlace(state, *leftOf(assignment));
  state.locate(assignment.location);
  copyAggregate(state, to, from);
  return to.type->isAtomic() ? from : to;
}

void emitAggregateInto(FunctionLowering& state, const Expr& expr, ir::Address destination) {
  const Place to{expr.type.unqualified(), destination};
  switch (expr.kind) {
  case ExprKind::InitializerList:
  case ExprKind::String: return emitInitializer(state, expr, to);
  case ExprKind::Cast:
    if (operandOf(expr)->type->isAtomic())
      return copyAggregate(state, to, emitPlace(state, *operandOf(expr)));
    return emitAggregateInto(state, *operandOf(expr), destination);
  case ExprKind::Assign: return copyAggregate(state, to, emitAggregateAssignment(state, expr));
  case ExprKind::Call: emitCall(state, *as<CallExpr>(&expr), destination); return;
  case ExprKind::Conditional: emitConditional(state, *as<ConditionalExpr>(&expr), destination); return;
  case ExprKind::Statements: emitStatements(state, *as<StatementsExpr>(&expr), destination); return;
  case ExprKind::Comma:
    emitIgnored(state, *leftOf(expr));
    return emitAggregateInto(state, *rightOf(expr), destination);
  case ExprKind::VaArg: return copyAggregate(state, to, emitVaArg(state, expr));
  default: return copyAggregate(state, to, emitPlace(state, expr));
  }
}

llvm::Value* emitValue(FunctionLowering& state, const Expr& expr, ir::Address destination) {
  if (!expr.type->isAggregate()) return emitScalar(state, expr);
  emitAggregateInto(state, expr, destination);
  return nullptr;
}

} // namespace trefoil::c
