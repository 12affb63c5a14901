#pragma once

// The builtins that the headers of x86's intrinsics are written in.

#include "target/target.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>

namespace trefoil::c {

/// How one is lowered.
enum class X86Operation : uint8_t {
  Mapped, ///< To the LLVM intrinsic that `detail` names, or else to the one that LLVM itself knows for it.
  // Shuffles that an immediate controls.
  Blend,
  AlignBytes,
  AlignLanes,
  ShiftBytesLeft,
  ShiftBytesRight,
  ShuffleOne,
  ShuffleTwo,
  ShuffleLowWords,
  ShuffleHighWords,
  ShuffleBlocks,
  PermuteQuads,
  PermuteHalves,
  ExtractPart,
  InsertPart,
  // Others on vectors.
  ExtractLane,
  InsertLane,
  Compare, ///< `detail` is the predicate, unless an operand is.
  MultiplySigned,
  MultiplyUnsigned,
  Undefined,
  StoreNontemporal,
  // On the general registers and the state of the processor.
  LeadingZeros,
  TrailingZeros,
  StoresFirstResult, ///< `detail` gives two values. One goes through the last operand, and the other is
                     ///< returned.
  StoresSecondResult,
  SplitsLastOperand, ///< `detail` takes it as two halves, the high one first.
  ControlRegister,
  Prefetch, ///< `detail` is 1 for a write.
  // AVX-512: on masks.
  MaskAnd,
  MaskAndNot,
  MaskOr,
  MaskXor,
  MaskXnor,
  MaskNot,
  MaskMove,
  MaskOrIsEmpty,
  MaskOrIsFull,
  MaskJoin,
  MaskShiftLeft,
  MaskShiftRight,
  // On vectors, mostly under a mask.
  Select,
  SelectFirst,
  SignsToMask,
  MaskToLanes,
  CompareSigned,
  CompareUnsigned,
  MaskedTest,
  ExtractMasked,
  Compress,
  Expand,
  ConvertSigned,
  ConvertUnsigned,
  Truncate,
  WidenHalves,
  FunnelLeft,
  FunnelRight,
  MaskedLoad,
  MaskedStore,
  LoadFirst,
  StoreFirst,
  ExpandLoad,
  CompressStore,
  MergedWithFirst, ///< `detail` gives the lanes that the mask selects, and the others come from this operand.
  MergedWithZero,
  MergedWithThird,
  MergedWithNegatedThird, ///< It is negated for `detail` alone.
  ReduceAdd,
  ReduceMul,
  ReduceMax,
  ReduceMin,
};

struct X86Builtin {
  X86Operation operation;
  llvm::StringRef features; ///< See isMet.
  llvm::StringRef signature;
  llvm::StringRef detail;
};

/// Nothing on another target.
std::optional<X86Builtin> findX86Builtin(llvm::StringRef name, const Target& target);

/// `features` joins names with `,` for "and" and, more loosely, `|` for "or".
bool isMet(llvm::StringRef features, llvm::function_ref<bool(llvm::StringRef)> hasFeature);

} // namespace trefoil::c
