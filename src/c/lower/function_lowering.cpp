#include "c/lower/function_lowering.h"

#include "c/lower/locals.h"
#include "c/lower/statements.h"
#include "c/lower/unwinding.h"
#include "support/activity.h"

#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::c {
namespace {

/// After `longjmp`, only what is in memory has a value that can be relied on.
VariableStorage storageFor(const ModuleLowering& module, const Function& function) {
  return function.callsReturnsTwice ? VariableStorage::StackSlots : module.storage;
}

void describeFunction(FunctionLowering& state) {
  const Function& function = state.function;
  DebugTypes& debug = *state.module.debug;
  llvm::DINode::DIFlags flags =
      function.type->hasPrototype ? llvm::DINode::FlagPrototyped : llvm::DINode::FlagZero;
  if (state.module.env.code.isOptimizing()) flags |= llvm::DINode::FlagAllCallsDescribed;
  state.scope =
      debug.describeFunction(state.builder.function(), function.name->text(), function.location,
                             function.body->location, debug.describeSignature(function.definedType), flags);
}

void lowerOrdinaryBody(FunctionLowering& state) {
  const ir::Received received = ir::receiveParameters(state.builder, state.signature);
  state.result = received.result;
  for (const auto [index, value] : llvm::enumerate(received.parameters))
    declareParameter(state, index, value);
  lowerBody(state);
}

/// Its assembly takes the arguments and returns by itself.
void lowerNakedBody(FunctionLowering& state) {
  emitStatements(state, {{}, state.function.body, nullptr}, {});
  state.builder.CreateUnreachable();
  state.builder.endBlock();
}

void finishJumps(FunctionLowering& state) {
  ir::FunctionBuilder& builder = state.builder;
  builder.SetCurrentDebugLocation({});
  // LLVM only keeps a label's address meaningful while some indirect branch can reach it.
  if (state.dispatch.block || !state.function.addressTakenLabels.empty()) {
    builder.placeOpen(state.dispatch);
    llvm::Value* address = llvm::PoisonValue::get(builder.getPtrTy());
    if (state.dispatchAddress) address = builder.Insert(state.dispatchAddress);
    llvm::IndirectBrInst* branch =
        builder.CreateIndirectBr(address, state.function.addressTakenLabels.size());
    for (const Label* label : state.function.addressTakenLabels)
      branch->addDestination(builder.blockOf(state.targetOf(*label)));
    builder.endBlock();
  }
  // A label in code that was left out may still have had its address taken.
  for (ir::JumpTarget& label : state.labels) {
    if (!label.block || label.block->getParent()) continue;
    builder.placeOpen(label);
    builder.CreateUnreachable();
    builder.endBlock();
  }
}

} // namespace

FunctionLowering::FunctionLowering(ModuleLowering& moduleLowering, const Function& source,
                                   llvm::Function& output)
    : module(moduleLowering), types(module.types), function(source),
      signature(types.signatureOf(source.definedType)), builder(output),
      variables(builder, storageFor(module, source)), locals(source.localCount), labels(source.labelCount) {
  builder.setIsFPConstrained(module.unit.readsFloatEnvironment);
}

llvm::Constant* addressOfLabel(FunctionLowering& state, const Label& label) {
  return llvm::BlockAddress::get(state.builder.getPtrTy(), state.builder.blockOf(state.targetOf(label)));
}

void lowerFunction(ModuleLowering& module, const Function& function, llvm::Function& output) {
  const Activity activity(
      [&](llvm::raw_ostream& out) { describePlace(module.env.sources, function.location, out); });
  FunctionLowering state(module, function, output);
  const llvm::SaveAndRestore current(module.currentFunction, &state);
  if (module.debug && !function.attributes.has(Attribute::NoDebug)) describeFunction(state);

  (function.attributes.has(Attribute::Naked) ? lowerNakedBody : lowerOrdinaryBody)(state);

  // The code generator would otherwise split vectors that are wider than the processor prefers.
  if (const uint64_t width = module.types.widestVector())
    output.addFnAttr("min-legal-vector-width", std::to_string(width));
  finishJumps(state);
  state.variables.finish();
  state.builder.finish();
  finishUnwinding(state);
  if (output.getSubprogram()) module.debug->finalizeSubprogram(output.getSubprogram());
}

} // namespace trefoil::c
