// What the benchmark's hosts share. Each prints lines of tab-separated fields.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <trefoil.h>
#include <vector>

inline constexpr const char* Function = R"(
int longestCollatz(int limit) {
  int best = 1;
  int bestLength = 0;
  for (int start = 1; start < limit; ++start) {
    long value = start;
    int length = 0;
    while (value != 1) {
      if (value % 2 == 0)
        value /= 2;
      else
        value = 3 * value + 1;
      ++length;
    }
    if (length > bestLength) {
      best = start;
      bestLength = length;
    }
  }
  return best;
}
)";

[[noreturn]] inline void fail(const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  std::exit(1);
}

/// The argument is small, so that the time is that of compiling.
inline void callFunction(void* address) {
  if (!address || reinterpret_cast<int (*)(int)>(address)(10) != 9) fail("the function gives a wrong result");
}

using Context = std::unique_ptr<trefoil_context, decltype(&trefoil_free)>;

inline Context makeContext(const std::string& options) {
  Context context(trefoil_new(), trefoil_free);
  if (!trefoil_set_options(context.get(), options.c_str())) fail("wrong options: " + options);
  return context;
}

struct Contender {
  std::string name;
  std::function<void()> work;
};

/// Lets the contenders take turns for so many seconds, and prints the median time of each. A turn has several
/// rounds, so that none runs only on the caches that another has left.
inline void printMedians(const std::string& row, const std::vector<Contender>& contenders, double seconds) {
  constexpr int RoundsPerTurn = 10;
  const auto now = [] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  };
  std::vector<std::vector<double>> samples(contenders.size());
  for (const double deadline = now() + seconds; samples[0].empty() || now() < deadline;) {
    for (size_t index = 0; index < contenders.size(); ++index) {
      for (int round = 0; round < RoundsPerTurn; ++round) {
        const double start = now();
        contenders[index].work();
        samples[index].push_back(now() - start);
      }
    }
  }
  for (size_t index = 0; index < contenders.size(); ++index) {
    std::sort(samples[index].begin(), samples[index].end());
    std::printf("%s\t%s\t%.9f\n", row.c_str(), contenders[index].name.c_str(),
                samples[index][samples[index].size() / 2]);
  }
}
