#include "c/lower/calls.h"

#include "c/lower/aggregates.h"
#include "c/lower/values.h"

namespace trefoil::c {
namespace {

bool hasKinds(QualType function, TypeKind result, llvm::ArrayRef<TypeKind> parameters) {
  return function->hasPrototype && !function->isVariadic && function->element->is(result) &&
         std::ranges::equal(function->parameters(), parameters, {}, [](QualType type) { return type->kind; });
}

/// The few library functions that are best known to LLVM from the start. It recognises the others itself.
/// Null if this is none of them.
llvm::Value* emitLibraryCall(FunctionLowering& state, const CallExpr& call, const Function& callee) {
  using enum TypeKind;
  const llvm::StringRef name = callee.symbolName();
  const QualType type = call.functionType();
  if (name == "alloca" && hasKinds(type, Pointer, {UnsignedLong}))
    return emitBuiltinCall(state, call, Builtin::Alloca);
  if (!state.module.env.source.knowsLibraryFunction(name)) return nullptr;
  if ((name == "fabs" && hasKinds(type, Double, {Double})) ||
      (name == "fabsf" && hasKinds(type, Float, {Float})))
    return emitBuiltinCall(state, call, Builtin::Fabs);

  const bool isSet = name == "memset";
  if (!(isSet || name == "memcpy" || name == "memmove") ||
      !hasKinds(type, Pointer, {Pointer, isSet ? Int : Pointer, UnsignedLong}))
    return nullptr;
  llvm::Value* to = emitScalar(state, *call.arguments[0]);
  llvm::Value* from = emitScalar(state, *call.arguments[1]);
  llvm::Value* size = emitScalar(state, *call.arguments[2]);
  ir::FunctionBuilder& builder = state.builder;
  state.locate(call.location);
  if (isSet)
    builder.CreateMemSet(to, builder.CreateTrunc(from, builder.getInt8Ty()), size, {});
  else
    builder.CreateMemTransferInst(name == "memcpy" ? llvm::Intrinsic::memcpy : llvm::Intrinsic::memmove, to,
                                  {}, from, {}, size);
  return to;
}

void markDirectCall(FunctionLowering& state, llvm::CallInst& call, const Function& callee,
                    Location location) {
  if (callee.attributes.has(Attribute::ReturnsTwice)) call.setCanReturnTwice();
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
  if (!argument.type.isVolatile()) return emitPlace(state, argument).address;
  const ir::Address copy = makeTemporary(state, argument.type);
  emitAggregateInto(state, argument, copy);
  return copy;
}

} // namespace

llvm::Value* emitCall(FunctionLowering& state, const CallExpr& call, ir::Address destination) {
  const Function* direct = call.directCallee();
  if (direct && direct->builtin != Builtin::None) return emitBuiltinCall(state, call, direct->builtin);
  if (direct && !direct->isDefined)
    if (llvm::Value* result = emitLibraryCall(state, call, *direct)) return result;

  llvm::Value* callee = direct ? nullptr : emitScalar(state, *call.callee);
  llvm::SmallVector<ir::Operand, 8> arguments;
  for (const Expr* argument : call.arguments) arguments.push_back(emitArgument(state, *argument));
  if (direct) callee = state.module.addressOf(*direct);

  const QualType type = call.functionType();
  std::optional<ir::Signature> ownSignature;
  if (!type->hasPrototype || arguments.size() != type->length)
    ownSignature = state.types.signatureOfCall(call);
  state.locate(call.location);
  const ir::Signature& signature = ownSignature ? *ownSignature : state.types.signatureOf(type);
  llvm::CallInst* result = ir::emitCall(state.builder, signature, callee, arguments, destination);
  llvm::Value* value = ir::scalarResult(state.builder, signature, result);
  if (direct) markDirectCall(state, *result, *direct, call.location);
  if (direct ? direct->attributes.has(Attribute::NoReturn)
             : type->isNoReturn && !state.module.env.isInteractive)
    state.builder.cutOff();
  return value;
}

Place emitVaArg(FunctionLowering& state, const Expr& expr) {
  llvm::Value* list = emitScalar(state, *operandOf(expr));
  state.locate(expr.location);
  return {.type = expr.type,
          .address = ir::emitVaArg(state.builder, list, state.types.describe(expr.type)),
          .path = {.mayAliasAnything = true}};
}

} // namespace trefoil::c
