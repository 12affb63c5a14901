#pragma once

// Gives each value of a function one range of positions, in the BlockOrder, that covers all of its life.

#include "backend/baseline/block_order.h"
#include "backend/baseline/convention.h"
#include "backend/baseline/patterns.h"

namespace trefoil::baseline {

/// A value, or one part of a struct.
struct Life {
  static constexpr uint32_t NoHint = UINT32_MAX;

  enum class Form : uint8_t {
    Unused,
    Held,    ///< In `reg`, or if that is None at `offset` from rbp.
    Address, ///< It is rbp plus `offset`.
    Folded,  ///< Its users work it out.
  };

  /// An instruction reads at an even position, and writes at the next.
  uint32_t start;
  uint32_t end;
  uint32_t block;
  uint32_t lastBlock = 0;
  uint32_t weight = 0;    ///< Its uses, of which those in loops count for more.
  uint32_t hint = NoHint; ///< A Life whose register would save a move.
  int32_t offset = 0;
  Form form = Form::Unused;
  Bank bank;
  bool staysInFrame = false;
  Reg reg = Reg::None; ///< Before allocation, one that would save a move.
};

class Liveness {
public:
  explicit Liveness(Unit& unit) : unit_(unit) {}

  void compute(const llvm::Function& function);

  /// Of an argument or an instruction. The parts of a struct follow each other.
  Life& lifeOf(const llvm::Value& value) { return lives[ids_.at(&value)]; }
  /// Whether the instruction is to be given code of its own.
  bool needsCode(const llvm::Instruction& instruction) const;
  /// Whether a call that clobbers at least this much comes within the range.
  bool crosses(const Life& life, Clobbers clobbers) const {
    const std::vector<uint32_t>& before = callsBefore_[static_cast<size_t>(clobbers) - 1];
    return before[(life.end + 1) / 2] > before[life.start / 2 + 1];
  }

  BlockOrder order;
  std::vector<Life> lives; ///< By their starts.
  /// The calls that have a CallEntryAttribute, with their positions.
  std::vector<std::pair<const llvm::CallInst*, uint32_t>> recordedCalls;
  std::vector<const llvm::DbgVariableRecord*> declarations; ///< Of variables, for debuggers.
  uint64_t frameSize = 0;                                   ///< For the variables.
  int32_t savedArguments = 0; ///< In a variadic function, where its register arguments are kept.
  bool hasCanary = false;     ///< The stack protector's, just below rbp.
  bool callsReturnsTwice = false;
  bool clobbersEverything = false;

private:
  void defineParameters(const llvm::Function& function);
  void visit(const llvm::Instruction& instruction);
  bool takesNoPlace(const llvm::Instruction& instruction);
  bool placeInFrame(const llvm::Instruction& instruction);
  void noteCall(const llvm::CallInst& call);
  Life& define(const llvm::Value& value, llvm::Type* type);
  void use(const llvm::Value& value);
  void usePhiOperands();
  void keepDeclaredAddresses(const llvm::Function& function);

  Unit& unit_;
  llvm::DenseMap<const llvm::Value*, uint32_t> ids_;
  std::array<std::vector<uint32_t>, 3> callsBefore_; ///< For each instruction.
  std::array<uint32_t, 3> callCounts_;
  std::vector<uint32_t> blockEnds_;
  uint32_t position_;
  uint32_t block_;
  uint32_t useWeight_;
};

/// The parameter that a function with a hidden result must return, or null.
const llvm::Argument* hiddenResultOf(const llvm::Function& function);

} // namespace trefoil::baseline
