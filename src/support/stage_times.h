#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/raw_ostream.h>

#include <chrono>

namespace trefoil {

/// Wall time for each stage, in the order in which the stages first ended. Names are string literals.
struct StageTimes : llvm::SmallMapVector<llvm::StringRef, std::chrono::nanoseconds, 8> {
  /// What explains the times, such as how much came from the cache.
  llvm::SmallMapVector<llvm::StringRef, size_t, 4> counts;

  void add(const StageTimes& more) {
    for (const auto& [stage, time] : more) (*this)[stage] += time;
    for (const auto& [what, count] : more.counts) counts[what] += count;
  }
};

/// Adds its own lifetime to a stage, and names that stage in the report of a crash.
class StageTimer final : llvm::PrettyStackTraceEntry {
public:
  StageTimer(StageTimes& times, llvm::StringRef stage) : times_(times), stage_(stage) {}
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;
  ~StageTimer() override { times_[stage_] += Clock::now() - start_; }

private:
  using Clock = std::chrono::steady_clock;

  void print(llvm::raw_ostream& out) const override { out << "in the stage '" << stage_ << "'"; }

  StageTimes& times_;
  llvm::StringRef stage_;
  Clock::time_point start_ = Clock::now();
};

} // namespace trefoil
