#include "c/lower/builtins.h"

#include "c/lower/builtins/call.h"
#include "c/lower/builtins/features.h"
#include "c/lower/constants.h"
#include "c/lower/values.h"
#include "c/tree/constant.h"
#include "c/tree/x86_builtins.h"

#include <llvm/ADT/StringSwitch.h>

namespace trefoil::c {
namespace {

using enum Builtin;

BuiltinEmission begin(FunctionLowering& state, const CallExpr& call, Builtin id,
                      ir::Address destination = {}) {
  BuiltinEmission emission{state, state.builder, call, id, destination};
  const bool takesOwnOperands =
      !evaluatesOperands(id) || id == BitCast || (id >= AtomicInit && id <= NandFetch);
  if (takesOwnOperands) return emission;
  for (const Expr* argument : call.arguments) emission.operands.push_back(emitScalar(state, *argument));
  state.locate(call.location);
  return emission;
}

llvm::Value* emitBuiltin(FunctionLowering& state, const CallExpr& call, Builtin id,
                         ir::Address destination = {}) {
  if (id >= Infinity && id <= SignalingNan) return lowerConstant(state.module, call);
  const BuiltinEmission emission = begin(state, call, id, destination);
  if (id == X86) return emitX86Builtin(emission);
  if (id >= DetectProcessor) return emitProcessorQuery(emission);
  if (id >= AtomicInit) return emitAtomicBuiltin(emission);
  if (id >= ShuffleVector) return emitVectorBuiltin(emission);
  if (id >= Infinity) return emitFloatBuiltin(emission);
  return id >= LeadingZeros ? emitIntegerBuiltin(emission) : emitGeneralBuiltin(emission);
}

/// A program may declare a library function as it likes, so the types are not taken on trust.
bool hasKinds(const CallExpr& call, TypeKind result, llvm::ArrayRef<TypeKind> arguments) {
  return call.type->is(result) && std::ranges::equal(call.arguments, arguments, {}, [](const Expr* argument) {
           return argument->type->kind;
         });
}

llvm::Value* emitBytesCall(FunctionLowering& state, const CallExpr& call, llvm::StringRef name) {
  const BuiltinEmission emission = begin(state, call, None);
  llvm::Value* to = emission.operands[0];
  llvm::Value* from = emission.operands[1];
  llvm::Value* size = emission.operands[2];
  ir::FunctionBuilder& builder = state.builder;
  if (name == "memset")
    builder.CreateMemSet(to, builder.CreateTrunc(from, builder.getInt8Ty()), size, {});
  else
    builder.CreateMemTransferInst(name == "memcpy" ? llvm::Intrinsic::memcpy : llvm::Intrinsic::memmove, to,
                                  {}, from, {}, size);
  return to;
}

/// The few functions that LLVM does not recognise by itself, or that programs expect to have without libm.
Builtin builtinFor(const CallExpr& call, llvm::StringRef name, const CodeOptions& code) {
  using enum TypeKind;
  const TypeKind real = laneOf(call.type)->kind;
  if (call.type->isInteger())
    return (name == "abs" || name == "labs" || name == "llabs") && call.type->isSigned &&
                   hasKinds(call, real, {real})
               ? Abs
               : None;
  if (!laneOf(call.type)->isFloating() || (real != Double && !name.consume_back(real == Float ? "f" : "l")))
    return None;
  if (name == "fabs" && hasKinds(call, real, {real})) return Fabs;
  if (name == "copysign" && hasKinds(call, real, {real, real})) return CopySign;
  if (name == "fma" && code.isOptimizing() && hasKinds(call, real, {real, real, real})) return Fma;
  if (name == "sqrt" && !code.floats.setsErrno && hasKinds(call, real, {real})) return EachSqrt;
  if (!hasKinds(call, name == "conj" ? Complex : real, {Complex}) ||
      !call.arguments[0]->type->element->is(real))
    return None;
  return llvm::StringSwitch<Builtin>(name)
      .Case("creal", RealPart)
      .Case("cimag", ImaginaryPart)
      .Case("conj", Conjugate)
      .Default(None);
}

std::optional<llvm::Value*> emitLibraryCall(FunctionLowering& state, const CallExpr& call,
                                            const Function& callee) {
  using enum TypeKind;
  const Environment& env = state.module.env;
  const llvm::StringRef name = callee.symbolName();
  if (name == "alloca" && hasKinds(call, Pointer, {UnsignedLong})) return emitBuiltin(state, call, Alloca);
  // The headers of the intrinsics declare a few of them, such as _mm_pause, as if they were functions.
  if (name.starts_with("_m") && findX86Builtin(name, env.target) &&
      env.sources.isInSystemHeader(callee.location))
    return emitBuiltin(state, call, X86);

  const bool isAskedFor = callee.name->text().starts_with(BuiltinPrefix);
  if (isAskedFor && evaluate(call)) return lowerConstant(state.module, call);
  const auto isKnown = [&] {
    return isAskedFor ||
           (env.source.knowsLibraryFunction(name) && !state.function.attributes.has(Attribute::NoBuiltin));
  };
  if (const bool sets = name == "memset"; sets || name == "memcpy" || name == "memmove")
    if (hasKinds(call, Pointer, {Pointer, sets ? Int : Pointer, UnsignedLong}) && isKnown())
      return emitBytesCall(state, call, name);
  if (const Builtin id = builtinFor(call, name, env.code); id != None && isKnown()) {
    // At the prompt, a later definition must reach this call.
    if (id == Abs && env.isInteractive && !isAskedFor) return std::nullopt;
    return emitBuiltin(state, call, id);
  }
  return std::nullopt;
}

} // namespace

std::optional<llvm::Value*> emitKnownCall(FunctionLowering& state, const CallExpr& call,
                                          const Function& callee, ir::Address destination) {
  if (callee.builtin != None) return emitBuiltin(state, call, callee.builtin, destination);
  // As in GCC and clang, a program's own definition of `abs` does not replace the builtin.
  if (!callee.isDefined || (callee.linkage == Linkage::External && callee.name->text().ends_with("abs") &&
                            !state.module.env.isInteractive))
    return emitLibraryCall(state, call, callee);
  if (callee.attributes.has(Attribute::Target) && callee.attributes.has(Attribute::AlwaysInline))
    requireFeaturesOfInlined(state, call, callee);
  return std::nullopt;
}

} // namespace trefoil::c
