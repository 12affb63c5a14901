#include "backend/baseline/liveness.h"

#include "backend/startup.h"
#include "target/call_entry.h"

#include <llvm/CodeGen/StackProtector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

namespace trefoil::baseline {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Form = Life::Form;

bool isIdle(const llvm::Instruction& instruction) {
  return instruction.use_empty() && !instruction.getType()->isVoidTy() &&
         !isa<llvm::CallBase, llvm::AllocaInst>(instruction) && !instruction.mayHaveSideEffects();
}

uint32_t weightAt(unsigned loopDepth) { return 1U << 2 * std::min(loopDepth, 5U); }

bool needsCanary(const llvm::Function& function) {
  if (!function.hasStackProtectorFnAttr()) return false;
  prepareLlvm();
  // The question does not change the function.
  return llvm::SSPLayoutAnalysis::requiresStackProtector(const_cast<llvm::Function*>(&function));
}

} // namespace

const llvm::Argument* hiddenResultOf(const llvm::Function& function) {
  return !function.arg_empty() && function.getArg(0)->hasStructRetAttr() ? function.getArg(0) : nullptr;
}

bool Liveness::needsCode(const llvm::Instruction& instruction) const {
  if (instruction.getType()->isVoidTy() || isa<llvm::CallInst>(instruction)) return true;
  if (isa<llvm::PHINode, llvm::ExtractValueInst>(instruction) || isIdle(instruction)) return false;
  if (const llvm::Value* same = sameBitsAs(instruction); same && !isa<llvm::Constant>(same)) return false;
  return lives[ids_.at(&instruction)].form <= Form::Held;
}

void Liveness::compute(const llvm::Function& function) {
  order.compute(function);
  lives.clear();
  recordedCalls.clear();
  ids_.clear();
  blockEnds_.clear();
  for (std::vector<uint32_t>& counts : callsBefore_) counts.assign(1, 0);
  callCounts_ = {};
  frameSize = position_ = block_ = 0;
  callsReturnsTwice = clobbersEverything = false;
  useWeight_ = 1;
  defineParameters(function);
  for (const llvm::BasicBlock* block : order.blocks()) {
    useWeight_ = weightAt(order.loopDepth(block_));
    // The phis of a block all start together.
    for (bool isFirst = true; const llvm::Instruction& instruction : *block) {
      if (std::exchange(isFirst, false) || !isa<llvm::PHINode>(instruction)) {
        position_ += 2;
        for (auto [counts, count] : llvm::zip(callsBefore_, callCounts_)) counts.push_back(count);
      }
      visit(instruction);
      if (unit_.hasGivenUp()) return;
    }
    blockEnds_.push_back(position_);
    ++block_;
  }
  for (auto [counts, count] : llvm::zip(callsBefore_, callCounts_)) counts.push_back(count);
  usePhiOperands();
  declarations.clear();
  if (function.getSubprogram()) keepDeclaredAddresses(function);
  for (Life& life : lives)
    if (life.lastBlock != 0) life.end = std::max(life.end, blockEnds_[life.lastBlock] + 1);
}

Life& Liveness::define(const llvm::Value& value, llvm::Type* type) {
  const size_t first = lives.size();
  ids_.try_emplace(&value, first);
  for (const llvm::Type* part : type->isStructTy() ? type->subtypes() : llvm::ArrayRef(type)) {
    lives.push_back({.start = position_ + 1,
                     .end = position_ + 1,
                     .block = block_,
                     .weight = useWeight_,
                     .bank = bankOf(*part)});
    if (lives.back().bank == Bank::Unsupported) unit_.giveUp();
  }
  if (lives.size() == first) {
    unit_.giveUp();
    lives.emplace_back();
  }
  return lives[first];
}

void Liveness::defineParameters(const llvm::Function& function) {
  ArgumentPlacer placer(function.getCallingConv(), unit_.layout, {Reg::Rbp, 16});
  for (const llvm::Argument& argument : function.args()) {
    const Place place = placer.next(*argument.getType(), argument.getAttributes());
    Life& life = define(argument, argument.getType());
    if (place.isRegister()) life.reg = place.base;
    if (!argument.hasByValAttr()) continue;
    life.form = Form::Address;
    life.offset = place.offset;
  }
  hasCanary = needsCanary(function);
  if (hasCanary) frameSize = 16;
  if (function.isVarArg()) {
    frameSize += 8 * IntegerArgumentCount + 16 * VectorArgumentCount;
    savedArguments = -static_cast<int32_t>(frameSize);
  }
  if (!placer.isSupported || function.getCallingConv() == llvm::CallingConv::PreserveMost) unit_.giveUp();
}

void Liveness::use(const llvm::Value& value) {
  if (!isa<llvm::Instruction, llvm::Argument>(value)) {
    if (isa<llvm::Constant>(value) && !value.getType()->isStructTy() &&
        bankOf(*value.getType()) == Bank::Unsupported)
      unit_.giveUp();
    return;
  }
  Life* first = &lifeOf(value);
  if (first->form == Form::Folded) {
    for (const llvm::Value* operand : llvm::cast<llvm::User>(value).operand_values()) use(*operand);
    return;
  }
  for (Life& life : llvm::MutableArrayRef(
           first, value.getType()->isStructTy() ? value.getType()->getStructNumElements() : 1)) {
    if (life.form == Form::Unused) life.form = Form::Held;
    life.end = std::max(life.end, position_);
    life.weight += useWeight_;
    if (life.block != block_)
      life.lastBlock = std::max(life.lastBlock, order.lastBlockAlive(life.block, block_));
  }
}

/// A variable of constant size, or a constant offset into one.
bool Liveness::placeInFrame(const llvm::Instruction& instruction) {
  int64_t offset = 0;
  if (const auto* variable = dyn_cast<llvm::AllocaInst>(&instruction)) {
    if (!variable->isStaticAlloca() || variable->getAlign() > 16) return false;
    const uint64_t size =
        variable->getAllocationSize(unit_.layout).value_or(llvm::TypeSize::getZero()).getKnownMinValue();
    frameSize = llvm::alignTo(frameSize + std::max<uint64_t>(size, 1), variable->getAlign());
    if (!llvm::isUInt<29>(size) || !llvm::isUInt<29>(frameSize)) unit_.giveUp();
    offset = -static_cast<int64_t>(frameSize);
  } else {
    const auto* address = dyn_cast<llvm::GetElementPtrInst>(&instruction);
    if (!address || !isa<llvm::AllocaInst, llvm::GetElementPtrInst>(address->getPointerOperand()))
      return false;
    const Life& base = lifeOf(*address->getPointerOperand());
    const auto simple = base.form == Form::Address ? simpleAddressOf(*address, unit_.layout) : std::nullopt;
    if (!simple || simple->index || !llvm::isInt<30>(int64_t{base.offset} + simple->offset)) return false;
    offset = base.offset + simple->offset;
  }
  Life& life = define(instruction, instruction.getType());
  life.form = Form::Address;
  life.offset = static_cast<int32_t>(offset);
  return true;
}

bool Liveness::takesNoPlace(const llvm::Instruction& instruction) {
  if (isIdle(instruction)) return true;
  const auto shareWith = [&](const llvm::Value& other, unsigned part) {
    const uint32_t id = ids_.at(&other) + part;
    ids_.try_emplace(&instruction, id);
    return true;
  };
  if (const auto* part = dyn_cast<llvm::ExtractValueInst>(&instruction)) {
    if (isa<llvm::CallInst, llvm::AtomicCmpXchgInst>(part->getAggregateOperand()))
      return shareWith(*part->getAggregateOperand(), *part->idx_begin());
    // An inlined function has put its result together only for the caller to take it apart.
    for (const auto* whole = dyn_cast<llvm::InsertValueInst>(part->getAggregateOperand()); whole;
         whole = dyn_cast<llvm::InsertValueInst>(whole->getAggregateOperand())) {
      const llvm::Value& inserted = *whole->getInsertedValueOperand();
      if (inserted.getType()->isAggregateType()) break;
      if (whole->getIndices() != part->getIndices()) continue;
      if (isa<llvm::Constant>(inserted)) break;
      return shareWith(inserted, 0);
    }
    unit_.giveUp();
    return true;
  }
  if (const llvm::Value* same = sameBitsAs(instruction); same && !isa<llvm::Constant>(same)) {
    if (bankOf(*instruction.getType()) == Bank::Unsupported) unit_.giveUp();
    return shareWith(*same, 0);
  }
  if (placeInFrame(instruction)) return true;
  if (!isFoldable(instruction, unit_.layout)) return false;
  define(instruction, instruction.getType()).form = Form::Folded;
  return true;
}

void Liveness::noteCall(const llvm::CallInst& call) {
  const auto clobbers = static_cast<size_t>(clobbersOf(call, unit_));
  callsReturnsTwice |= call.canReturnTwice();
  clobbersEverything |= clobbers == static_cast<size_t>(Clobbers::Everything);
  // Nothing comes back from such a call, but it may lie in the range of a value that other paths use.
  if (!call.doesNotReturn() && !call.isMustTailCall())
    for (size_t level = 0; level < clobbers; ++level) ++callCounts_[level];
  if (call.getAttributes().hasFnAttr(CallEntryAttribute)) recordedCalls.emplace_back(&call, position_);
  if (call.getCallingConv() != llvm::CallingConv::C || clobbers == 0) return;
  for (const auto [argument, reg] : llvm::zip(call.args(), integerArgumentsOfC()))
    if (isa<llvm::Instruction>(argument) && argument->hasOneUse() && lifeOf(*argument).bank == Bank::Integer)
      lifeOf(*argument).reg = reg;
}

void Liveness::visit(const llvm::Instruction& instruction) {
  llvm::Type* type = instruction.getType();
  if (!type->isVoidTy() && takesNoPlace(instruction)) return;
  const auto* call = dyn_cast<llvm::CallInst>(&instruction);
  if (type->isStructTy() && !isa<llvm::CallInst, llvm::AtomicCmpXchgInst>(instruction)) return unit_.giveUp();
  if (!isa<llvm::PHINode>(instruction)) {
    for (const llvm::Value* operand : instruction.operand_values()) {
      if (operand->getType()->isStructTy() && !isa<llvm::ReturnInst>(instruction)) return unit_.giveUp();
      use(*operand);
    }
  }
  if (isa<llvm::ReturnInst>(instruction))
    if (const llvm::Argument* result = hiddenResultOf(*instruction.getFunction())) use(*result);
  if (call) noteCall(*call);
  if (type->isVoidTy()) return;
  Life& life = define(instruction, type);
  if (!call && !isa<llvm::PHINode>(instruction) && instruction.getNumOperands() != 0 &&
      isa<llvm::Instruction, llvm::Argument>(instruction.getOperand(0)))
    life.hint = ids_.at(instruction.getOperand(0));
}

/// A debugger needs the address of a variable after the code's last use of it.
void Liveness::keepDeclaredAddresses(const llvm::Function& function) {
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      if (!record.isDbgDeclare() || record.getExpression()->getNumElements() != 0) return unit_.giveUp();
      const auto found = ids_.find(record.getAddress());
      if (found == ids_.end()) continue;
      declarations.push_back(&record);
      Life& life = lives[found->second];
      if (life.form == Form::Folded) return unit_.giveUp();
      if (life.form == Form::Address) continue;
      life.form = Form::Held;
      life.end = blockEnds_.back();
      life.staysInFrame = true;
    }
  }
}

/// An operand of a phi is used where the block that it comes from ends.
void Liveness::usePhiOperands() {
  for (const llvm::BasicBlock* block : order.blocks()) {
    for (const llvm::PHINode& phi : block->phis()) {
      if (phi.use_empty()) continue;
      uint32_t earliest = ids_.at(&phi);
      for (const auto [value, from] : llvm::zip(phi.incoming_values(), phi.blocks())) {
        block_ = order.indexOf(*from);
        if (block_ == BlockOrder::Unreachable) continue;
        position_ = blockEnds_[block_];
        useWeight_ = weightAt(order.loopDepth(block_));
        use(*value);
        lifeOf(phi).weight += useWeight_;
        if (!isa<llvm::Instruction, llvm::Argument>(value)) continue;
        const uint32_t id = ids_.at(value);
        const uint32_t partner = id > ids_.at(&phi) ? ids_.at(&phi) : earliest;
        if (id != partner) lives[std::max(id, partner)].hint = std::min(id, partner);
        if (id < ids_.at(&phi)) earliest = std::min(earliest, id);
      }
    }
  }
}

} // namespace trefoil::baseline
