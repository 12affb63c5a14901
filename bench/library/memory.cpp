// memory OPTIONS ROUNDS...: resident memory, in bytes, after so many rounds of compile and free in one
// context.

#include "host.h"

#include <fstream>

namespace {

/// Without the pages of files.
long allocatedBytes() {
  std::ifstream status("/proc/self/status");
  long kilobytes = 0;
  for (std::string word; status >> word;)
    if (word == "RssAnon:") status >> kilobytes;
  return kilobytes * 1024;
}

} // namespace

int main(int count, char** arguments) {
  const Context context = makeContext(arguments[1]);
  long round = 0;
  for (int next = 2; next < count; ++next) {
    for (; round < std::atol(arguments[next]); ++round) {
      // A name of its own for each, in case names are what is kept.
      const std::string name = "f" + std::to_string(round);
      const std::string source = "#define longestCollatz " + name + Function;
      trefoil_code* code = trefoil_compile(context.get(), (name + ".c").c_str(), source.c_str());
      callFunction(trefoil_find(code, name.c_str()));
      trefoil_release(code);
    }
    std::printf("%s\t%ld\t%ld\n", arguments[1], round, allocatedBytes());
  }
}
