#pragma once

// How libtrefoil runs a Scheme program inside a host, which must go on whatever becomes of the program.

#include <cstdint>
#include <string_view>

namespace trefoil::datum {

/// How a program has ended. It is valid until the next one runs.
struct Ending {
  int status = 0;
  bool hasFailed = false; ///< By an uncaught error or at a limit. The other fields describe that.
  std::string_view message;
  const char* file = "";
  uint32_t line = 0;
  uint32_t column = 0;
};

struct HostingServices {
  static constexpr const char* Symbol = "TrefoilHosting";

  /// Calls a program's `main`, and returns where that would end the process. One thread at a time.
  Ending (*run)(int (*main)(int, char**, char**), int count, char** arguments);
};

} // namespace trefoil::datum
