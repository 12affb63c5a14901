#pragma once

// What the user is told when Trefoil is interrupted, runs out of memory or crashes.

#include "cli/console.h"

#include <array>
#include <csignal>

namespace trefoil::cli {

/// In force while it lives, which must not be while the user's program runs.
class SuddenEnds {
public:
  explicit SuddenEnds(const ConsoleOptions& console);
  SuddenEnds(const SuddenEnds&) = delete;
  SuddenEnds& operator=(const SuddenEnds&) = delete;
  ~SuddenEnds();

private:
  static constexpr std::array Signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV,
                                      SIGBUS, SIGFPE,  SIGILL, SIGTRAP, SIGABRT};

  std::array<struct sigaction, Signals.size()> earlier_{};
};

} // namespace trefoil::cli
