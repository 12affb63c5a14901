#pragma once

// How libtrefoil runs Scheme inside a host, which must go on whatever becomes of the program.

#include <cstdint>
#include <string_view>

namespace trefoil::datum {

/// An uncaught error, or a limit that was reached.
struct Failure {
  std::string_view message;
  const char* file = "";
  uint32_t line = 0;
  uint32_t column = 0;
};

/// Called on the thread that has failed. The message is only valid meanwhile.
using FailureHandler = void(const Failure& failure);

struct HostingServices {
  static constexpr const char* Symbol = "TrefoilHosting";

  /// From now on calls from outside Scheme are the host's: they wait for any other thread, and after a
  /// failure they return zero.
  void (*adopt)(FailureHandler* onFailure);
  /// Waits for any other thread, calls a program's `main`, and returns where that would end the process.
  /// False after a failure.
  bool (*run)(int (*main)(int, char**, char**), int count, char** arguments, int& status);
};

} // namespace trefoil::datum
