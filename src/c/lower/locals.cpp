#include "c/lower/locals.h"

#include "c/lower/aggregates.h"
#include "c/lower/arithmetic.h"
#include "c/lower/atomic_objects.h"
#include "c/lower/unwinding.h"
#include "c/lower/values.h"

namespace trefoil::c {
namespace {

/// Many jumps out of the scope of many variables would make a quadratic amount of IR. It is always safe to
/// let a lifetime go on.
constexpr size_t MaxLifetimesPerJump = 12;

llvm::StringRef nameOf(const Variable& variable) {
  if (variable.name) return variable.name->text();
  return variable.isAddressTaken ? LiteralSlotName : "";
}

void describe(FunctionLowering& state, const Variable& variable, unsigned position) {
  if (!state.scope) return;
  DebugTypes& debug = *state.module.debug;
  llvm::DILocalVariable* description = debug.describeLocal(variable, state.scope, position);
  const llvm::DILocation* location = debug.locationIn(state.scope, variable.location);
  const Local& local = state.locals[variable.index];
  if (local.variable)
    state.variables.describe(*local.variable, description, location);
  else
    ir::describeAddress(state.builder, local.address.pointer, description, location);
}

void allocateVariableArray(FunctionLowering& state, const Variable& variable) {
  ir::FunctionBuilder& builder = state.builder;
  builder.continueInDeadCode();
  state.cleanups.push_back({&variable, builder.CreateStackSave()});
  llvm::AllocaInst* bytes =
      builder.CreateAlloca(builder.getInt8Ty(), emitSize(state, variable.type), nameOf(variable));
  bytes->setAlignment(alignmentOf(variable));
  state.locals[variable.index].address = {bytes, bytes->getAlign()};
}

/// Lifetimes let the optimiser drop dead stores and share stack space. They must begin on every path.
bool wantsLifetime(const FunctionLowering& state, const Variable& variable) {
  const CodeOptions& code = state.module.env.code;
  return (code.isOptimizing() || code.instrumentation.checksAddresses) && !variable.isBypassed &&
         !state.function.hasComputedGoto && !state.function.callsReturnsTwice;
}

} // namespace

Place placeOfLocal(FunctionLowering& state, const Variable& variable) {
  Local& local = state.locals[variable.index];
  if (!local.variable && !local.address.pointer) {
    if (variable.type->isValue() && !variable.isAddressTaken && !variable.type.isVolatile()) {
      local.variable = state.variables.add(state.types.storedType(variable.type), nameOf(variable));
      if (!variable.name) describe(state, variable, 0); // The length of an array has no declaration.
    } else {
      local.address = {state.builder.makeSlot(state.types.memoryType(variable.type), alignmentOf(variable),
                                              nameOf(variable)),
                       alignmentOf(variable)};
    }
  }
  return {.type = variable.type, .address = local.address, .variable = local.variable};
}

void declareParameter(FunctionLowering& state, size_t index, ir::Operand value) {
  const Variable& parameter = *state.function.parameters[index];
  value.value->setName(nameOf(parameter));
  const QualType type = withoutAtomic(parameter.type);
  const auto ownPlace = [&] {
    const Place place = placeOfLocal(state, parameter);
    return parameter.type->isAtomic() ? prepareAtomic(state, place) : place;
  };
  if (type->isRecord()) {
    if (value.alignment >= alignmentOf(parameter) && !parameter.type->isAtomic()) {
      state.locals[parameter.index].address = value.address();
    } else {
      const ir::Address own = ownPlace().address;
      state.builder.CreateMemCpy(own.pointer, own.alignment, value.value, value.alignment, type->size());
    }
    return describe(state, parameter, index + 1);
  }
  if (parameter.type.qualifiers() & Restrict)
    llvm::cast<llvm::Argument>(value.value)->addAttr(llvm::Attribute::NoAlias);
  if (!parameter.name) return;
  const Place place = ownPlace();
  describe(state, parameter, index + 1);
  store(state, place,
        convertScalar(state, value.value, state.function.definedType->parameterTypes[index], type));
}

void initialize(FunctionLowering& state, const Place& place, const Expr& initializer) {
  if (place.type->isAtomic()) return initialize(state, prepareAtomic(state, place), *operandOf(initializer));
  if (place.type->isAggregate()) return emitAggregateInto(state, initializer, place.address);
  llvm::Value* value = emitScalar(state, initializer);
  store(state, place, value);
}

void declareLocal(FunctionLowering& state, const Variable& variable) {
  if (variable.isInitializedByAction) {
    if (state.builder.isReachable()) initialize(state, placeOfGlobal(state, variable), *variable.initializer);
    return;
  }
  if (variable.storage != Storage::Automatic) {
    if (variable.isUsed ? state.scope != nullptr : variable.isAlwaysEmitted())
      state.module.addressOf(variable);
    return;
  }
  if (variable.type->hasVariableSize) allocateVariableArray(state, variable);
  const Place place = placeOfLocal(state, variable);
  describe(state, variable, 0);

  if (state.builder.isReachable()) {
    if (!place.variable && !variable.type->hasVariableSize && wantsLifetime(state, variable)) {
      state.builder.CreateLifetimeStart(place.address.pointer);
      state.cleanups.push_back({.variable = &variable, .endsLifetime = true});
    }
    if (variable.initializer)
      initialize(state, place, *variable.initializer);
    else if (place.variable && !variable.isBypassed)
      state.variables.forget(*place.variable);
  }
  if (variable.attributes.has(Attribute::Cleanup)) state.cleanups.push_back({&variable});
}

llvm::CallInst* callCleanup(FunctionLowering& state, const Variable& variable) {
  const Function& function = *variable.attributes.operands().cleanup;
  return ir::emitCall(state.builder, state.types.signatureOf(function.type), state.module.addressOf(function),
                      {state.locals[variable.index].address.pointer}, {});
}

void runCleanups(FunctionLowering& state, size_t depth, Leaving leaving) {
  if (!state.builder.isReachable()) return;
  const bool endsLifetimes =
      leaving == Leaving::AtEnd || state.cleanups.size() - depth <= MaxLifetimesPerJump;
  for (const Cleanup& cleanup : llvm::reverse(llvm::ArrayRef(state.cleanups).drop_front(depth))) {
    if (cleanup.savedStack)
      state.builder.CreateStackRestore(cleanup.savedStack);
    else if (!cleanup.endsLifetime)
      noteUnwindingCall(state, *callCleanup(state, *cleanup.variable), &cleanup - state.cleanups.data());
    else if (endsLifetimes)
      state.builder.CreateLifetimeEnd(state.locals[cleanup.variable->index].address.pointer);
  }
}

} // namespace trefoil::c
