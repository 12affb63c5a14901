// What kind of x86 processor the program runs on, as libgcc records it.

#include "c/lower/builtins/call.h"
#include "ir/module_setup.h"

namespace trefoil::c {
namespace {

/// `__cpu_model` is four words: the maker, the type, the subtype and the first 32 features. The other
/// features are in the three words of `__cpu_features2`.
llvm::Value* loadWord(const BuiltinEmission& out, bool isInModel, unsigned index) {
  ir::FunctionBuilder& builder = out.builder;
  llvm::Type* word = builder.getInt32Ty();
  llvm::GlobalVariable* words = out.state.module.module.getOrInsertGlobal(
      isInModel ? "__cpu_model" : "__cpu_features2", llvm::ArrayType::get(word, isInModel ? 4 : 3));
  ir::setLocality(*words, /*isDefinition=*/false, out.state.module.env.code.relocation);
  return builder.CreateLoad(word, builder.CreateConstInBoundsGEP1_64(word, words, index));
}

} // namespace

llvm::Value* emitProcessorQuery(const BuiltinEmission& out) {
  ir::FunctionBuilder& builder = out.builder;
  if (out.id == Builtin::DetectProcessor) {
    builder.CreateCall(
        out.state.module.module.getOrInsertFunction("__cpu_indicator_init", builder.getVoidTy()));
    return nullptr;
  }
  const unsigned number = out.constantAt(0);
  if (out.id == Builtin::ProcessorIs)
    return builder.CreateICmpEQ(loadWord(out, true, number), out.operands[1]);
  llvm::Value* word = number < 32 ? loadWord(out, true, 3) : loadWord(out, false, number / 32 - 1);
  return builder.CreateIsNotNull(builder.CreateAnd(word, uint64_t{1} << number % 32));
}

} // namespace trefoil::c
