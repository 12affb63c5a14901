#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringRef.h>

#include <chrono>

namespace trefoil {

/// Wall time for each stage, in the order in which the stages first ended. Names are string literals.
using StageTimes = llvm::SmallMapVector<llvm::StringRef, std::chrono::nanoseconds, 8>;

/// Adds its own lifetime to a stage.
class StageTimer {
public:
  StageTimer(StageTimes& times, llvm::StringRef stage) : times_(times), stage_(stage) {}
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;
  ~StageTimer() { times_[stage_] += Clock::now() - start_; }

private:
  using Clock = std::chrono::steady_clock;

  StageTimes& times_;
  llvm::StringRef stage_;
  Clock::time_point start_ = Clock::now();
};

} // namespace trefoil
