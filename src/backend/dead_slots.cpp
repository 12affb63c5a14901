// A backward liveness analysis over the 64 words below the frame pointer. It runs on the final instructions,
// and gives up unless each use of the frame is a load or a store at a constant distance from the frame
// pointer or, on AArch64, the stack pointer.

#include "backend/dead_slots.h"

#include "target/architectures.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetFrameLowering.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Target/TargetMachine.h>

namespace trefoil {
namespace {

constexpr int64_t WordSize = 8;
constexpr int64_t WidestAccess = 64;

/// The words that lie wholly between two offsets from the frame pointer.
uint64_t wordsWithin(int64_t begin, int64_t end) {
  const auto wordsAbove = [](int64_t count) {
    return llvm::maskTrailingOnes<uint64_t>(std::clamp<int64_t>(count, 0, 64));
  };
  return wordsAbove(-begin / WordSize) & ~wordsAbove((WordSize - 1 - end) / WordSize);
}

uint64_t wordsTouching(int64_t begin, int64_t end) {
  return wordsWithin(begin - (WordSize - 1), end + (WordSize - 1));
}

/// What an instruction or a block does to the frame.
struct Effect {
  uint64_t read = 0;
  uint64_t overwritten = 0;

  uint64_t liveBefore(uint64_t liveAfter) const { return read | (liveAfter & ~overwritten); }
};

struct Access {
  int64_t offset; ///< From the register that it goes by.
  llvm::LocationSize size;
};

/// An address is five operands: base, scale, index, displacement and segment.
std::optional<Access> accessOnX86(const llvm::MachineInstr& instruction, unsigned base) {
  if (base + 4 >= instruction.getNumExplicitOperands()) return std::nullopt;
  const llvm::MachineOperand& index = instruction.getOperand(base + 2);
  const llvm::MachineOperand& displacement = instruction.getOperand(base + 3);
  if (!instruction.getOperand(base + 1).isImm() || !index.isReg() || index.getReg() || !displacement.isImm())
    return std::nullopt;
  return Access{displacement.getImm(), instruction.hasOneMemOperand()
                                           ? instruction.memoperands().front()->getSize()
                                           : llvm::LocationSize::afterPointer()};
}

std::optional<Access> accessOnAArch64(const llvm::MachineInstr& instruction, unsigned base) {
  const llvm::TargetSubtargetInfo& target = instruction.getMF()->getSubtarget();
  llvm::SmallVector<const llvm::MachineOperand*, 1> bases;
  Access access{0, llvm::LocationSize::afterPointer()};
  bool isScalable = false;
  const bool isKnown = target.getInstrInfo()->getMemOperandsWithOffsetWidth(
      instruction, bases, access.offset, isScalable, access.size, target.getRegisterInfo());
  if (!isKnown || isScalable || bases.front() != &instruction.getOperand(base)) return std::nullopt;
  return access;
}

Effect effectOfAccess(const llvm::MachineInstr& instruction, int64_t offset, llvm::LocationSize size) {
  const int64_t end = offset + (size.isPrecise() ? static_cast<int64_t>(size.getValue()) : WidestAccess);
  if (instruction.mayLoad()) return {.read = wordsTouching(offset, end)};
  return {.overwritten = size.isPrecise() ? wordsWithin(offset, end) : 0};
}

/// Whether the register is one of the two that a frame record holds.
bool isInRecord(const llvm::MachineFunction& function, llvm::Register which) {
  const llvm::TargetRegisterInfo& registers = *function.getSubtarget().getRegisterInfo();
  return which == registers.getFrameRegister(function) || which == registers.getRARegister();
}

class SlotLiveness {
public:
  explicit SlotLiveness(const llvm::MachineFunction& function)
      : function_(function), registers_(*function.getSubtarget().getRegisterInfo()),
        framePointer_(registers_.getFrameRegister(function)),
        stackPointer_(function.getSubtarget().getTargetLowering()->getStackPointerRegisterToSaveRestore()),
        isX86_(function.getTarget().getTargetTriple().isX86()),
        // The size counts the saved frame pointer, and on AArch64 the return address too.
        lowestOffset_((isX86_ ? 1 : 2) * WordSize -
                      static_cast<int64_t>(function.getFrameInfo().getStackSize())),
        blockEffects_(function.getNumBlockIDs()), liveIn_(function.getNumBlockIDs()) {}

  /// False if it gives up.
  bool solve() {
    for (const llvm::MachineBasicBlock& block : function_) {
      Effect& whole = blockEffects_[block.getNumber()];
      for (const llvm::MachineInstr& instruction : llvm::reverse(block.instrs())) {
        const std::optional<Effect> effect = effectOf(instruction);
        if (!effect) return false;
        whole = {effect->liveBefore(whole.read), effect->overwritten | whole.overwritten};
      }
    }
    const auto order = llvm::to_vector(llvm::post_order(&function_));
    for (bool hasChanged = true; std::exchange(hasChanged, false);)
      for (const llvm::MachineBasicBlock* block : order) {
        const uint64_t live = blockEffects_[block->getNumber()].liveBefore(liveOut(*block));
        hasChanged |= std::exchange(liveIn_[block->getNumber()], live) != live;
      }
    return true;
  }

  DeadSlots deadAtCalls() const {
    const uint64_t frame = wordsWithin(lowestOffset_, 0);
    DeadSlots dead;
    for (const llvm::MachineBasicBlock& block : function_) {
      uint64_t live = liveOut(block);
      for (const llvm::MachineInstr& instruction : llvm::reverse(block.instrs())) {
        if (instruction.isCall()) dead[&instruction] = frame & ~live;
        live = effectOf(instruction)->liveBefore(live);
      }
    }
    return dead;
  }

private:
  std::optional<Effect> effectOf(const llvm::MachineInstr& instruction) const {
    Effect effect;
    if (instruction.isMetaInstruction() || instruction.getFlag(llvm::MachineInstr::FrameSetup)) return effect;
    if (instruction.getFlag(llvm::MachineInstr::FrameDestroy))
      return reloadsValue(instruction) ? std::nullopt : std::optional(effect);
    for (const llvm::MachineOperand& operand : instruction.explicit_operands()) {
      if (!operand.isReg() || !operand.getReg()) continue;
      const bool isStackPointer = registers_.regsOverlap(operand.getReg(), stackPointer_);
      if (!isStackPointer && !registers_.regsOverlap(operand.getReg(), framePointer_)) continue;
      if (!instruction.mayLoadOrStore() || (isStackPointer && isX86_)) return std::nullopt;
      const std::optional<Access> access =
          (isX86_ ? accessOnX86 : accessOnAArch64)(instruction, operand.getOperandNo());
      if (!access) return std::nullopt;
      const Effect one =
          effectOfAccess(instruction, access->offset + (isStackPointer ? lowestOffset_ : 0), access->size);
      effect = {effect.read | one.read, one.overwritten};
    }
    return effect;
  }

  /// AArch64 can merge a load with the step of the stack pointer in an epilogue.
  bool reloadsValue(const llvm::MachineInstr& epilogue) const {
    return !isX86_ && epilogue.mayLoad() &&
           llvm::any_of(epilogue.defs(), [&](const llvm::MachineOperand& loaded) {
             return loaded.getReg() != stackPointer_ && !isInRecord(function_, loaded.getReg());
           });
  }

  uint64_t liveOut(const llvm::MachineBasicBlock& block) const {
    uint64_t live = 0;
    for (const llvm::MachineBasicBlock* successor : block.successors())
      live |= liveIn_[successor->getNumber()];
    return live;
  }

  const llvm::MachineFunction& function_;
  const llvm::TargetRegisterInfo& registers_;
  llvm::Register framePointer_;
  llvm::Register stackPointer_;
  bool isX86_;
  int64_t lowestOffset_; ///< That of the stack pointer from the frame pointer.
  std::vector<Effect> blockEffects_;
  std::vector<uint64_t> liveIn_;
};

bool hasSimpleFrame(const llvm::MachineFunction& function) {
  const llvm::MachineFrameInfo& frame = function.getFrameInfo();
  const bool savesOnlyRecord =
      llvm::all_of(frame.getCalleeSavedInfo(),
                   [&](const llvm::CalleeSavedInfo& saved) { return isInRecord(function, saved.getReg()); });
  return isFullTarget(function.getTarget().getTargetTriple()) &&
         function.getSubtarget().getFrameLowering()->hasFP(function) &&
         !function.getSubtarget().getRegisterInfo()->hasStackRealignment(function) && savesOnlyRecord &&
         !function.exposesReturnsTwice() && !function.getFunction().hasPersonalityFn();
}

/// A debugger reads variables that the code no longer does.
bool isForDebugging(const llvm::MachineFunction& function) {
  return function.getFunction().getSubprogram() &&
         function.getTarget().getOptLevel() == llvm::CodeGenOptLevel::None;
}

} // namespace

DeadSlots findDeadSlots(const llvm::MachineFunction& function) {
  if (!hasSimpleFrame(function) || isForDebugging(function)) return DeadSlots();
  SlotLiveness liveness(function);
  if (!liveness.solve()) return DeadSlots();
  return liveness.deadAtCalls();
}

} // namespace trefoil
