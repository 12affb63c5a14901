// Most of these instructions treat each 128 bits of a vector, here called a block, by itself.

#include "c/lower/builtins/x86.h"

namespace trefoil::c {
namespace {

using enum X86Operation;

class Shuffler {
public:
  Shuffler(const BuiltinEmission& out, unsigned control)
      : builder_(out.builder), first_(out.operands[0]), second_(out.operands[1]),
        zero_(llvm::Constant::getNullValue(first_->getType())), resultLanes_(out.call.type->length),
        lanes_(lanesOf(first_->getType())), perBlock_(128 / first_->getType()->getScalarSizeInBits()),
        control_(control) {}

  llvm::Value* emit(X86Operation operation) {
    switch (operation) {
    case Blend: return pick(first_, second_, [&](unsigned lane) { return lane + field(lane, 1) * lanes_; });
    case AlignBytes:
      return control_ < perBlock_ ? slide(second_, first_, control_)
                                  : slide(first_, zero_, control_ - perBlock_);
    case AlignLanes: return pick(second_, first_, [&](unsigned lane) { return lane + control_ % lanes_; });
    case ShiftBytesLeft: return control_ < perBlock_ ? slide(zero_, first_, perBlock_ - control_) : zero_;
    case ShiftBytesRight: return slide(first_, zero_, control_);
    case ShuffleOne: return pick(first_, first_, [&](unsigned lane) { return withinBlock(lane); });
    case ShuffleTwo:
      return pick(first_, second_, [&](unsigned lane) {
        return withinBlock(lane) + (lane % perBlock_ < perBlock_ / 2 ? 0 : lanes_);
      });
    case ShuffleLowWords:
    case ShuffleHighWords:
      return pick(first_, first_, [&](unsigned lane) {
        const bool isHigh = lane % 8 >= 4;
        return isHigh == (operation == ShuffleHighWords) ? withinFour(lane) : lane;
      });
    case ShuffleBlocks:
      return pick(first_, second_, [&](unsigned lane) {
        const unsigned block = field(lane / perBlock_, llvm::Log2_32(lanes_ / perBlock_));
        return block * perBlock_ + lane % perBlock_ + (lane < lanes_ / 2 ? 0 : lanes_);
      });
    case PermuteQuads: return pick(first_, first_, [&](unsigned lane) { return withinFour(lane); });
    case PermuteHalves: return permuteHalves();
    case ExtractPart:
      return pick(first_, first_, [&](unsigned lane) { return control_ * resultLanes_ + lane; });
    default: return insertPart();
    }
  }

private:
  /// `source` says where a lane comes from, counting on from `low` into `high`.
  llvm::Value* pick(llvm::Value* low, llvm::Value* high, llvm::function_ref<unsigned(unsigned)> source) {
    llvm::SmallVector<int, 64> indices;
    for (unsigned lane = 0; lane < resultLanes_; ++lane) indices.push_back(source(lane));
    return builder_.CreateShuffleVector(low, high, indices);
  }

  /// The immediate has a field for each lane, and starts again when its eight bits are used up.
  unsigned field(unsigned index, unsigned width) const {
    return control_ >> index * width % 8 & ((1U << width) - 1);
  }
  unsigned withinBlock(unsigned lane) const {
    return lane - lane % perBlock_ + field(lane, llvm::Log2_32(perBlock_));
  }
  unsigned withinFour(unsigned lane) const { return lane - lane % 4 + field(lane, 2); }

  /// Each block of `low` moves down by `count` lanes, and that of `high` follows it in.
  llvm::Value* slide(llvm::Value* low, llvm::Value* high, unsigned count) {
    if (count >= perBlock_ && high == zero_) return zero_;
    return pick(low, high, [&](unsigned lane) {
      return lane + count + (lane % perBlock_ + count < perBlock_ ? 0 : lanes_ - perBlock_);
    });
  }

  /// Four bits for each half say: from which half, of which operand, or whether it is zero.
  llvm::Value* permuteHalves() {
    const auto source = [&](unsigned half) {
      return field(half, 4) & 8 ? zero_ : field(half, 4) & 2 ? second_ : first_;
    };
    return pick(source(0), source(1), [&](unsigned lane) {
      const unsigned half = lane / perBlock_;
      return half * lanes_ + (field(half, 4) & 1) * perBlock_ + lane % perBlock_;
    });
  }

  llvm::Value* insertPart() {
    const unsigned partLanes = lanesOf(second_->getType());
    llvm::Value* repeated = pick(second_, second_, [&](unsigned lane) { return lane % partLanes; });
    return pick(first_, repeated,
                [&](unsigned lane) { return lane / partLanes == control_ ? lane + lanes_ : lane; });
  }

  ir::FunctionBuilder& builder_;
  llvm::Value* first_;
  llvm::Value* second_;
  llvm::Value* zero_;
  unsigned resultLanes_;
  unsigned lanes_;
  unsigned perBlock_;
  unsigned control_;
};

} // namespace

llvm::Value* emitX86Shuffle(const BuiltinEmission& out, X86Operation operation, uint64_t control) {
  return Shuffler(out, control & 0xff).emit(operation);
}

} // namespace trefoil::c
