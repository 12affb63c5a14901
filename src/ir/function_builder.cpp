#include "ir/function_builder.h"

namespace trefoil::ir {

FunctionBuilder::FunctionBuilder(llvm::Function& function)
    : IRBuilder(llvm::BasicBlock::Create(function.getContext(), "entry", &function)), function_(function) {}

llvm::BasicBlock* FunctionBuilder::blockOf(JumpTarget& target) {
  if (!target.block) target.block = llvm::BasicBlock::Create(Context, target.name);
  return target.block;
}

void FunctionBuilder::closeDeadBlock() {
  if (BB && BB == deadBlock_) CreateUnreachable();
}

void FunctionBuilder::jump(JumpTarget& target) {
  if (isReachable()) CreateBr(blockOf(target));
  closeDeadBlock();
  endBlock();
}

void FunctionBuilder::branch(llvm::Value* condition, JumpTarget& whenTrue, JumpTarget& whenFalse) {
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition);
  if (known || !isReachable()) return jump(known && known->isOne() ? whenTrue : whenFalse);
  CreateCondBr(condition, blockOf(whenTrue), blockOf(whenFalse));
  endBlock();
}

bool FunctionBuilder::place(JumpTarget& target) {
  if (!target.block) return isReachable();
  // If the only way here is the jump just written, take that back and stay in its block.
  auto* only =
      target.block->hasOneUse() ? llvm::dyn_cast<llvm::BranchInst>(target.block->user_back()) : nullptr;
  if (!BB && only && only->isUnconditional() && only->getParent() == &function_.back()) {
    only->eraseFromParent();
    delete std::exchange(target.block, nullptr);
    SetInsertPoint(&function_.back());
  } else {
    placeOpen(target);
  }
  return true;
}

void FunctionBuilder::placeOpen(JumpTarget& target) {
  jump(target);
  blockOf(target)->insertInto(&function_);
  SetInsertPoint(target.block);
}

void FunctionBuilder::continueInDeadCode() {
  if (BB) return;
  deadBlock_ = deadBlocks_.emplace_back(llvm::BasicBlock::Create(Context, "dead", &function_));
  SetInsertPoint(deadBlock_);
}

llvm::AllocaInst* FunctionBuilder::makeSlot(llvm::Type* type, llvm::Align alignment,
                                            const llvm::Twine& name) {
  llvm::BasicBlock& entry = function_.getEntryBlock();
  auto* slot = new llvm::AllocaInst(type, 0, nullptr, alignment, name);
  llvm::BasicBlock::iterator position = lastSlot_ ? std::next(lastSlot_->getIterator()) : entry.begin();
  position.setHeadBit(true); // Ahead of any debug records that wait there.
  slot->insertInto(&entry, position);
  return lastSlot_ = slot;
}

Address FunctionBuilder::makeTemporary(uint64_t size, llvm::Align alignment, const llvm::Twine& name) {
  return {makeSlot(llvm::ArrayType::get(getInt8Ty(), size), alignment, name), alignment};
}

Address FunctionBuilder::offsetInside(Address address, uint64_t offset, const llvm::Twine& name) {
  if (offset == 0) return address;
  // The traditional offsetof starts from a null pointer, which is inside no object.
  const auto flags = llvm::isa<llvm::ConstantPointerNull, llvm::ConstantExpr>(address.pointer)
                         ? llvm::GEPNoWrapFlags::none()
                         : llvm::GEPNoWrapFlags::inBounds() | llvm::GEPNoWrapFlags::noUnsignedWrap();
  return {CreatePtrAdd(address.pointer, getInt64(offset), name, flags),
          llvm::commonAlignment(address.alignment, offset)};
}

void FunctionBuilder::finish() {
  closeDeadBlock();
  for (llvm::BasicBlock* block : deadBlocks_)
    if (llvm::isa<llvm::UnreachableInst>(block->front())) block->eraseFromParent();
}

void Join::add(llvm::Value* value) {
  if (builder_.isReachable()) incoming_.emplace_back(value, builder_.GetInsertBlock());
  builder_.jump(end_);
}

llvm::Value* Join::finish(llvm::Type* type) {
  if (!builder_.place(end_)) builder_.continueInDeadCode();
  if (!type) return nullptr;
  if (incoming_.size() < 2) return incoming_.empty() ? llvm::PoisonValue::get(type) : incoming_[0].first;
  llvm::PHINode* phi = builder_.CreatePHI(type, incoming_.size());
  for (const auto& [value, block] : incoming_) phi->addIncoming(value, block);
  return phi;
}

} // namespace trefoil::ir
