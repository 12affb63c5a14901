#include "c/lower/calls.h"

#include "c/check/messages.h"
#include "c/lower/abi_types.h"
#include "c/lower/aggregates.h"
#include "c/lower/builtins.h"
#include "c/lower/unwinding.h"
#include "c/lower/values.h"

namespace trefoil::c {
namespace {

void markDirectCall(FunctionLowering& state, llvm::CallInst& call, const Function& callee,
                    Location location) {
  if (callee.attributes.has(Attribute::ReturnsTwice)) call.setCanReturnTwice();
  if (callee.attributes.has(Attribute::NotTailCalled)) call.setTailCallKind(llvm::CallInst::TCK_NoTail);
  if (state.function.attributes.has(Attribute::Flatten) &&
      !callee.attributes.hasAny(Attribute::NoInline, Attribute::OptNone, Attribute::Naked, Attribute::Target))
    call.addFnAttr(llvm::Attribute::AlwaysInline);
  // The code generator reports the call there, if it has survived optimisation.
  if (callee.attributes.hasAny(Attribute::Error, Attribute::Warning))
    call.setMetadata("srcloc",
                     llvm::MDNode::get(call.getContext(),
                                       llvm::ConstantAsMetadata::get(state.builder.getInt64(location.raw))));
}

ir::Operand emitArgument(FunctionLowering& state, const Expr& argument) {
  if (!argument.type->isRecord()) return emitScalar(state, argument);
  checkArgumentSize(state.module.env.diagnostics, argument.type, argument.mark());
  if (!argument.type.isVolatile()) return emitPlace(state, argument).address;
  const ir::Address copy = makeTemporary(state, argument.type);
  emitAggregateInto(state, argument, copy);
  return copy;
}

/// Returns the address to call.
llvm::Value* emitOperands(FunctionLowering& state, const CallExpr& call,
                          llvm::SmallVectorImpl<ir::Operand>& arguments) {
  const Function* direct = call.directCallee();
  llvm::Value* pointer = direct ? nullptr : emitScalar(state, *call.callee);
  for (const Expr* argument : call.arguments) arguments.push_back(emitArgument(state, *argument));
  return direct ? state.module.addressOf(*direct) : pointer;
}

} // namespace

void checkArgumentSize(Diagnostics& diagnostics, QualType type, Mark mark) {
  if (type->size() > UINT32_MAX)
    diagnostics.report(mark, msg::OverLimit, "bytes in one argument", UINT32_MAX);
}

llvm::Value* emitCall(FunctionLowering& state, const CallExpr& call, ir::Address destination) {
  const Function* direct = call.directCallee();
  if (direct)
    if (const std::optional<llvm::Value*> result = emitKnownCall(state, call, *direct, destination))
      return *result;

  llvm::SmallVector<ir::Operand, 8> arguments;
  llvm::Value* callee = emitOperands(state, call, arguments);
  const QualType type = call.functionType();
  const ir::Signature& signature = type->hasPrototype && arguments.size() == type->length
                                       ? state.types.signatureOf(type)
                                       : state.types.signatureOfCall(call);
  state.locate(call.location);
  llvm::CallInst* result = ir::emitCall(state.builder, signature, callee, arguments, destination);
  noteUnwindingCall(state, *result, state.cleanups.size());
  llvm::Value* value = ir::scalarResult(state.builder, signature, result);
  if (direct) markDirectCall(state, *result, *direct, call.location);
  if (direct && direct->attributes.has(Attribute::NoReturn)) state.builder.cutOff();
  return value;
}

void emitTailCall(FunctionLowering& state, const CallExpr& call) {
  Diagnostics& diagnostics = state.module.env.diagnostics;
  if (!llvm::all_of(state.cleanups, std::mem_fn(&Cleanup::endsLifetime)))
    diagnostics.report(call.mark(), msg::NotAllowedHere, "'musttail'",
                       "in the scope of a cleanup or of an array of variable length");
  if (state.signature.usesMemory())
    diagnostics.report(call.mark(), msg::Unsupported, "'musttail' with a value that is passed in memory");
  llvm::SmallVector<ir::Operand, 8> arguments;
  llvm::Value* callee = emitOperands(state, call, arguments);
  state.locate(call.location);
  if (state.builder.isReachable()) ir::emitTailCall(state.builder, state.signature, callee, arguments);
}

Place emitVaArg(FunctionLowering& state, const Expr& expr) {
  llvm::Value* list = emitScalar(state, *operandOf(expr));
  state.locate(expr.location);
  return {.type = expr.type,
          .address = ir::emitVaArg(state.builder, list, describeForCalls(state.types, expr.type)),
          .path = {.mayAliasAnything = true}};
}

} // namespace trefoil::c
