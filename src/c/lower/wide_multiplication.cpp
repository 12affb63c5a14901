#include "c/lower/wide_multiplication.h"

namespace trefoil::c {
namespace {

constexpr unsigned WordBits = 64;
constexpr llvm::Align WordAlignment = llvm::Align::Of<uint64_t>();

/// Runs `body` for 0 and then for each further number below `count`.
void repeat(FunctionLowering& state, llvm::Value* count, llvm::function_ref<void(llvm::Value*)> body) {
  ir::FunctionBuilder& builder = state.builder;
  const ir::Variables::Id counter = state.variables.add(builder.getInt64Ty(), "word");
  state.variables.write(counter, builder.getInt64(0));
  ir::JumpTarget again{"multiply.word"};
  ir::JumpTarget done{"multiply.done"};
  builder.placeOpen(again);
  llvm::Value* index = state.variables.read(counter);
  body(index);
  llvm::Value* next = builder.CreateAdd(index, builder.getInt64(1));
  state.variables.write(counter, next);
  builder.branch(builder.CreateICmpULT(next, count), again, done);
  builder.place(done);
}

} // namespace

llvm::Value* multiplyInLoops(FunctionLowering& state, llvm::Value* left, llvm::Value* right) {
  ir::FunctionBuilder& builder = state.builder;
  const unsigned wordCount = llvm::divideCeil(left->getType()->getIntegerBitWidth(), WordBits);
  llvm::Type* whole = builder.getIntNTy(wordCount * WordBits);
  llvm::Type* word = builder.getInt64Ty();
  const auto inMemory = [&](llvm::Value* value) {
    llvm::Value* slot = builder.makeSlot(whole, WordAlignment);
    builder.CreateAlignedStore(builder.CreateZExt(value, whole), slot, WordAlignment);
    return slot;
  };
  const auto widened = [&](llvm::Value* value) { return builder.CreateZExt(value, builder.getInt128Ty()); };
  const auto wordAt = [&](llvm::Value* words, llvm::Value* index) {
    return widened(builder.CreateLoad(word, builder.CreateGEP(word, words, index)));
  };
  llvm::Value* first = inMemory(left);
  llvm::Value* second = inMemory(right);
  llvm::Value* product = inMemory(builder.getInt64(0));
  const ir::Variables::Id carry = state.variables.add(word, "carry");

  repeat(state, builder.getInt64(wordCount), [&](llvm::Value* row) {
    llvm::Value* factor = wordAt(first, row);
    state.variables.write(carry, builder.getInt64(0));
    repeat(state, builder.CreateSub(builder.getInt64(wordCount), row), [&](llvm::Value* column) {
      llvm::Value* position = builder.CreateAdd(row, column);
      llvm::Value* sum = builder.CreateMul(factor, wordAt(second, column));
      sum = builder.CreateAdd(sum, wordAt(product, position));
      sum = builder.CreateAdd(sum, widened(state.variables.read(carry)));
      llvm::Value* low = builder.CreateTrunc(sum, word);
      builder.CreateStore(low, builder.CreateGEP(word, product, position));
      state.variables.write(carry, builder.CreateTrunc(builder.CreateLShr(sum, WordBits), word));
    });
  });
  return builder.CreateTrunc(builder.CreateAlignedLoad(whole, product, WordAlignment), left->getType());
}

} // namespace trefoil::c
