#include "c/lower/unwinding.h"

#include "c/lower/locals.h"

namespace trefoil::c {
namespace {

llvm::BasicBlock* makeLandingPad(FunctionLowering& state, llvm::ArrayRef<const Variable*> variables,
                                 const llvm::DebugLoc& location) {
  ir::FunctionBuilder& builder = state.builder;
  auto* block = llvm::BasicBlock::Create(builder.getContext(), "unwind", &builder.function());
  builder.SetInsertPoint(block);
  builder.SetCurrentDebugLocation(location);
  llvm::LandingPadInst* pad =
      builder.CreateLandingPad(llvm::StructType::get(builder.getPtrTy(), builder.getInt32Ty()), 0);
  pad->setCleanup(true);
  for (const Variable* variable : llvm::reverse(variables)) callCleanup(state, *variable);
  builder.CreateResume(pad);
  return block;
}

void replaceWithInvoke(llvm::CallInst& call, llvm::BasicBlock* pad) {
  llvm::BasicBlock* before = call.getParent();
  llvm::BasicBlock* after = before->splitBasicBlock(call.getNextNode(), "returned");
  before->getTerminator()->eraseFromParent();
  const llvm::SmallVector<llvm::Value*, 8> arguments(call.args());
  llvm::InvokeInst* invoke = llvm::InvokeInst::Create(call.getFunctionType(), call.getCalledOperand(), after,
                                                      pad, arguments, "", before);
  invoke->setCallingConv(call.getCallingConv());
  invoke->setAttributes(call.getAttributes());
  invoke->copyMetadata(call);
  call.replaceAllUsesWith(invoke);
  call.eraseFromParent();
}

} // namespace

void noteUnwindingCall(FunctionLowering& state, llvm::CallInst& call, size_t depth) {
  if (!state.module.env.code.conventions.letsExceptionsPass || !state.builder.isReachable()) return;
  std::vector<const Variable*> variables;
  for (const Cleanup& cleanup : llvm::ArrayRef(state.cleanups).take_front(depth))
    if (!cleanup.savedStack && !cleanup.endsLifetime) variables.push_back(cleanup.variable);
  if (!variables.empty()) state.unwindingCalls.emplace_back(&call, std::move(variables));
}

void finishUnwinding(FunctionLowering& state) {
  if (state.unwindingCalls.empty()) return;
  llvm::FunctionCallee personality = state.module.module.getOrInsertFunction(
      "__gcc_personality_v0", llvm::FunctionType::get(state.builder.getInt32Ty(), /*isVarArg=*/true));
  state.builder.function().setPersonalityFn(llvm::cast<llvm::Constant>(personality.getCallee()));
  // The innermost variable tells which others are in scope.
  llvm::DenseMap<const Variable*, llvm::BasicBlock*> pads;
  for (const auto& [call, variables] : state.unwindingCalls) {
    llvm::BasicBlock*& pad = pads[variables.back()];
    if (!pad) pad = makeLandingPad(state, variables, call->getDebugLoc());
  }
  // From the end, so that each split of a block moves only a few instructions.
  for (const auto& [call, variables] : llvm::reverse(state.unwindingCalls))
    replaceWithInvoke(*call, pads[variables.back()]);
}

} // namespace trefoil::c
