#include "driver/prompt/polls.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

namespace trefoil::prompt {
namespace {

using Blocks = llvm::SmallSetVector<llvm::BasicBlock*, 8>;

/// Every cycle in the function passes through one of these.
Blocks loopHeads(const llvm::Function& function) {
  if (function.isDeclaration()) return {};
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> backEdges;
  llvm::FindFunctionBackedges(function, backEdges);
  Blocks heads;
  for (const auto& [from, to] : backEdges) heads.insert(const_cast<llvm::BasicBlock*>(to));
  return heads;
}

bool makesCalls(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    return llvm::isa<llvm::CallBase>(instruction) && !llvm::isa<llvm::IntrinsicInst>(instruction);
  });
}

/// Otherwise the processor would run on into whatever follows.
void trapWhereUnreachable(llvm::Function& function) {
  for (llvm::BasicBlock& block : function)
    if (llvm::isa<llvm::UnreachableInst>(block.getTerminator()))
      llvm::IRBuilder<>(block.getTerminator()).CreateIntrinsic(llvm::Intrinsic::trap, {});
}

llvm::BasicBlock* makeExitBlock(llvm::Function& function, void (*exit)()) {
  llvm::LLVMContext& context = function.getContext();
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(context, "exit", &function));
  builder
      .CreateCall(llvm::FunctionType::get(builder.getVoidTy(), /*isVarArg=*/false),
                  fixedAddress(context, reinterpret_cast<const void*>(exit)))
      ->setDoesNotReturn();
  return builder.CreateUnreachable()->getParent();
}

void leaveIf(llvm::Value* condition, llvm::Instruction& before, llvm::BasicBlock& exit) {
  llvm::BasicBlock& block = *before.getParent();
  llvm::BasicBlock* rest = block.splitBasicBlock(&before);
  block.getTerminator()->eraseFromParent();
  llvm::IRBuilder<>(&block).CreateCondBr(condition, &exit, rest,
                                         llvm::MDBuilder(block.getContext()).createUnlikelyBranchWeights());
}

/// The poll comes first in the block, but for phis and stack slots, which have to stay where they are.
void addPoll(llvm::BasicBlock& block, llvm::BasicBlock& stop, const Exits& exits) {
  llvm::Instruction* next = &*block.getFirstNonPHIIt();
  for (llvm::Instruction& instruction : block)
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction); slot && slot->isStaticAlloca())
      next = instruction.getNextNode();
  llvm::IRBuilder<> builder(next);
  llvm::Value* request = builder.CreateLoad(
      builder.getInt8Ty(), fixedAddress(block.getContext(), exits.stopRequest), /*isVolatile=*/true);
  leaveIf(builder.CreateIsNotNull(request), *next, stop);
}

void checkDivisors(llvm::Function& function, const Exits& exits) {
  llvm::SmallVector<llvm::Instruction*> divisions;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (instruction.isIntDivRem() && instruction.getType()->isIntegerTy() &&
        !llvm::isSafeToSpeculativelyExecute(&instruction))
      divisions.push_back(&instruction);
  if (divisions.empty()) return;
  llvm::BasicBlock* exit = makeExitBlock(function, exits.divisionByZero);
  for (llvm::Instruction* division : divisions)
    leaveIf(llvm::IRBuilder<>(division).CreateIsNull(division->getOperand(1)), *division, *exit);
}

} // namespace

bool hasLoop(const llvm::Module& module) {
  return llvm::any_of(module, [](const llvm::Function& function) { return !loopHeads(function).empty(); });
}

void keepFaults(llvm::Module& module, const Exits& exits) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    function.addFnAttr(llvm::Attribute::NullPointerIsValid);
    function.addFnAttr("probe-stack", "inline-asm");
    checkDivisors(function, exits);
  }
}

void addPolls(llvm::Module& module, const Exits& exits) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    Blocks polled = loopHeads(function);
    if (makesCalls(function)) polled.insert(&function.getEntryBlock());
    trapWhereUnreachable(function);
    if (polled.empty()) continue;
    llvm::BasicBlock* stop = makeExitBlock(function, exits.stop);
    for (llvm::BasicBlock* block : polled) addPoll(*block, *stop, exits);
  }
}

llvm::Constant* fixedAddress(llvm::LLVMContext& context, const void* address) {
  return llvm::ConstantExpr::getIntToPtr(
      llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), reinterpret_cast<uintptr_t>(address)),
      llvm::PointerType::getUnqual(context));
}

} // namespace trefoil::prompt
