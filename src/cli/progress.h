#pragma once

#include <chrono>

namespace trefoil::cli {

/// A line on the terminal that says how far a build is, once it has taken a second. It is wiped at the end.
class ProgressLine {
public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// Not where make has other commands writing to the same terminal.
  static bool isWanted();
  void update(size_t done, size_t total);

private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  bool isShown_ = false;
};

} // namespace trefoil::cli
