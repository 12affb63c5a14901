#pragma once

// Encodes x86-64 instructions, for one function at a time.

#include "backend/baseline/elf_names.h"

#include <llvm/Support/MathExtras.h>

#include <cstring>

namespace trefoil::baseline {

// clang-format off
enum class Reg : uint8_t {
  Rax, Rcx, Rdx, Rbx, Rsp, Rbp, Rsi, Rdi, R8, R9, R10, R11, R12, R13, R14, R15,
  Xmm0, Xmm1, Xmm15 = 31, None,
};

/// Its opposite differs in the lowest bit.
enum class Flag : uint8_t {
  Overflow, NoOverflow, Below, AtOrAbove, Equal, NotEqual, AtOrBelow, Above,
  Sign, NoSign, Parity, NoParity, Less, AtLeast, AtMost, Greater,
};

/// From the top: a prefix, the escape byte, and the opcode. Those for which the operand size is part of the opcode
/// are given for more than one byte, and a comment names those that need a digit in place of the register.
enum class Op : uint32_t {
  Add = 0x03, Or = 0x0b, And = 0x23, Sub = 0x2b, Xor = 0x33, Cmp = 0x3b, Test = 0x85,
  Load = 0x8b, Store = 0x89, Lea = 0x8d, Mul = 0x0faf, MoveIf = 0x0f40, SetIf = 0x0f90,
  ZeroExtend8 = 0x0fb6, ZeroExtend16 = 0x0fb7, SignExtend8 = 0x0fbe, SignExtend16 = 0x0fbf, SignExtend32 = 0x63,
  LowestBit = 0x0fbc, HighestBit = 0x0fbd,
  Unary = 0xf7,        // UnaryDigit
  ShiftByCl = 0xd3,    // ShiftDigit
  Indirect = 0xff,     // 2 calls, 4 jumps
  LoadVector = 0x0f10, StoreVector = 0x0f11, CopyVector = 0x0f28, AndVector = 0x0f54, XorVector = 0x0f57,
  ToVector = 0x660f6e, FromVector = 0x660f7e, CompareFloats = 0x0f2e, CompareDoubles = 0x660f2e,
  // These take `scalar`.
  FromInteger = 0x0f2a, Truncate = 0x0f2c, Sqrt = 0x0f51, AddReal = 0x0f58, MulReal = 0x0f59, Resize = 0x0f5a,
  SubReal = 0x0f5c, DivReal = 0x0f5e,
};
// clang-format on

enum UnaryDigit : uint8_t { Negate = 3, MulUnsigned = 4, DivUnsigned = 6, DivSigned = 7 };
enum ShiftDigit : uint8_t { RotateLeft = 0, ShiftLeft = 4, ShiftRight = 5, ShiftRightSigned = 7 };

inline bool isVector(Reg reg) { return reg >= Reg::Xmm0; }
inline Reg xmm(unsigned number) { return static_cast<Reg>(static_cast<unsigned>(Reg::Xmm0) + number); }
inline Flag opposite(Flag flag) { return static_cast<Flag>(static_cast<uint8_t>(flag) ^ 1); }
inline Op operator+(Op op, Flag flag) {
  return static_cast<Op>(static_cast<uint32_t>(op) + static_cast<uint8_t>(flag));
}
/// The form of an SSE operation for one float or one double.
inline Op scalar(Op op, unsigned size) {
  return static_cast<Op>(static_cast<uint32_t>(op) | (size == 4 ? 0xf30000 : 0xf20000));
}

/// A register or a place in memory.
struct Place {
  enum class Kind : uint8_t { Register, Memory, Symbol, GotEntry, ThreadOffset };

  Kind kind = Kind::Register;
  Reg base = Reg::None;
  Reg index = Reg::None;
  uint8_t scaleShift = 0;
  int32_t offset = 0;
  SymbolId symbol = SymbolId::None;

  Place() = default;
  Place(Reg reg) : base(reg) {}
  Place(Kind kind, SymbolId symbol, int32_t offset = 0) : kind(kind), offset(offset), symbol(symbol) {}
  Place(Reg base, int32_t offset, Reg index = Reg::None, unsigned scaleShift = 0)
      : kind(Kind::Memory), base(base), index(index), scaleShift(scaleShift), offset(offset) {}

  bool operator==(const Place&) const = default;
  bool isRegister() const { return kind == Kind::Register; }
  Place operator+(int64_t bytes) const {
    Place further = *this;
    further.offset += static_cast<int32_t>(bytes);
    return further;
  }
};

enum class Label : uint32_t {};

class Assembler {
public:
  /// Starts a function, with this many labels made already.
  void reset(size_t labelCount);
  uint32_t position() const { return next_ - buffer_.data(); }
  /// Adds the function to a section, and returns its offset there.
  uint64_t finish(Section& section, llvm::Align alignment);

  Label newLabel();
  void place(Label label) { labels_[static_cast<uint32_t>(label)] = position(); }
  uint32_t positionOf(Label label) const { return labels_[static_cast<uint32_t>(label)]; }

  /// `size` is that of the operands in bytes. `reg` may be a digit that is part of the opcode.
  void emit(Op op, unsigned size, Reg reg, const Place& place, unsigned immediateSize = 0,
            int64_t immediate = 0);
  void emit(Op op, unsigned size, unsigned digit, const Place& place, unsigned immediateSize = 0,
            int64_t immediate = 0) {
    emit(op, size, static_cast<Reg>(digit), place, immediateSize, immediate);
  }
  void raw(std::initializer_list<uint8_t> bytes);
  void rawWithFixup(std::initializer_list<uint8_t> bytes, SymbolId symbol, uint32_t type);

  /// For Add, Or, And, Sub, Xor, Cmp, Test, Mul (of a register) and Store. Only Store leaves the flags alone.
  void withImmediate(Op op, unsigned size, const Place& place, int32_t immediate);
  void shift(ShiftDigit digit, unsigned size, Reg reg, unsigned count);
  /// Leaves the flags alone.
  void loadImmediate(Reg reg, uint64_t immediate);
  void swapBytes(Reg reg, unsigned size);

  void jump(Label target);
  void jumpIf(Flag flag, Label target);
  /// Of the function's first byte.
  void loadStart(Reg reg);

private:
  static constexpr size_t LongestInstruction = 24;
  static constexpr uint32_t Unplaced = UINT32_MAX;

  void makeRoom() {
    if (LLVM_UNLIKELY(next_ > limit_)) grow();
  }
  void grow();
  void put(uint8_t byte) { *next_++ = byte; }
  void put(int64_t value, unsigned size) {
    std::memcpy(next_, &value, sizeof value);
    next_ += size;
  }
  void putAddress(unsigned reg, const Place& place, unsigned immediateSize);
  void putJump(uint8_t shortForm, std::initializer_list<uint8_t> longForm, Label target);

  std::vector<uint8_t> buffer_;
  uint8_t* next_ = nullptr;
  uint8_t* limit_ = nullptr;
  std::vector<uint32_t> labels_;
  std::vector<std::pair<uint32_t, Label>> longJumps_;
  std::vector<Fixup> fixups_;
};

} // namespace trefoil::baseline
