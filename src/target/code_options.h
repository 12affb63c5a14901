#pragma once

#include "support/path_map.h"

#include <cstdint>
#include <optional>

namespace trefoil {

enum class OptimizationLevel : uint8_t { O0, O1, O2, O3, Os };

/// How code finds symbols, which depends on what it will be loaded as.
enum class Relocation : uint8_t {
  Static,              ///< -fno-pic
  PositionIndependent, ///< -fPIE: an executable, whose own symbols cannot be replaced.
  SharedLibrary,       ///< -fPIC, and the JIT.
};

/// The flag of a module whose front end has done the work across functions, so that few passes are worth
/// running.
inline constexpr const char* PreoptimizedFlag = "trefoil.preoptimized";

/// Defences that are compiled into the code.
struct Hardening {
  enum class StackProtector : uint8_t { None, Basic, Strong, All };
  enum class SignedReturns : uint8_t { None, NonLeaf, All };

  StackProtector stackProtector = StackProtector::None;
  uint32_t protectedBufferSize = 8;                  ///< --param=ssp-buffer-size
  bool probesStack = false;                          ///< -fstack-clash-protection
  bool marksBranchTargets = false;                   ///< -fcf-protection=branch, -mbranch-protection=bti
  bool allowsShadowStack = false;                    ///< -fcf-protection=return, -mbranch-protection=gcs
  SignedReturns signedReturns = SignedReturns::None; ///< -mbranch-protection=pac-ret
  bool signsWithKeyB = false;
  std::string zeroedRegisters; ///< -fzero-call-used-regs=; empty for none.

  bool operator==(const Hardening&) const = default;
};

/// Code that is added to watch the program as it runs.
struct Instrumentation {
  bool checksAddresses = false; ///< -fsanitize=address
  bool writesNotes = false;     ///< -ftest-coverage
  bool countsArcs = false;      ///< -fprofile-arcs
  bool countsAtomically = false;
  bool countsCalls = false; ///< -pg
  /// The absolute path of the .gcno and .gcda files, less the extension. The driver sets it for each source.
  std::string coverageStem;

  bool hasCoverage() const { return writesNotes || countsArcs; }
  bool operator==(const Instrumentation&) const = default;
};

/// How far C's floating-point arithmetic may stray from what is written.
struct FloatOptions {
  enum class Contraction : uint8_t { Off, InExpressions, Anywhere };

  Contraction contraction = Contraction::InExpressions;
  bool setsErrno = true;
  bool isFiniteOnly = false;
  bool hasSignedZeros = true;
  bool reassociates = false;
  bool usesReciprocals = false;
  bool approximates = false;
  bool readsEnvironment = false; ///< -frounding-math, -ftrapping-math

  bool isFastMath() const {
    return !setsErrno && isFiniteOnly && !hasSignedZeros && reassociates && usesReciprocals && approximates;
  }
  bool operator==(const FloatOptions&) const = default;
};

/// Single optimisations that are turned on or off. Where there is no value, the level decides.
struct Tuning {
  enum class Inlining : uint8_t { Any, OnlyHinted, OnlyForced };

  std::optional<bool> unrollsLoops;
  std::optional<bool> vectorizesLoops;
  std::optional<bool> vectorizesStraightCode;
  Inlining inlining = Inlining::Any;
  bool minimizesSize = false; ///< -Oz, which is OptimizationLevel::Os and this.
  bool makesTailCalls = true;
  bool makesJumpTables = true;
  bool deletesNullChecks = true;
  uint32_t functionAlignment = 0;

  bool operator==(const Tuning&) const = default;
};

/// What the code may assume of its callers, its stack and the loader.
struct Conventions {
  enum class UnwindTables : uint8_t { None, AtCalls, Everywhere };
  enum class ThreadLocals : uint8_t { GlobalDynamic, LocalDynamic, InitialExec, LocalExec };

  UnwindTables unwindTables = UnwindTables::Everywhere;
  ThreadLocals threadLocals = ThreadLocals::GlobalDynamic;
  bool letsExceptionsPass = false; ///< -fexceptions
  bool callsThroughPlt = true;
  bool allowsInterposition = false; ///< -fsemantic-interposition
  bool usesRedZone = true;
  bool realignsStack = false;
  bool omitsLeafFramePointers = false;

  bool operator==(const Conventions&) const = default;
};

/// What both the front ends and the back end need to know about the code that is wanted.
struct CodeOptions {
  OptimizationLevel optimization = OptimizationLevel::O0;
  Relocation relocation = Relocation::PositionIndependent;
  bool debugInfo = false;
  bool framePointers = false;
  uint8_t dwarfVersion = 5;
  PathMap debugPaths; ///< -fdebug-prefix-map
  PathMap macroPaths; ///< -fmacro-prefix-map: for __FILE__ and its kin.
  Hardening hardening;
  Instrumentation instrumentation;
  FloatOptions floats;
  Tuning tuning;
  Conventions conventions;

  bool isOptimizing() const { return optimization != OptimizationLevel::O0; }
};

} // namespace trefoil
