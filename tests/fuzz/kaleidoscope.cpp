#include "front_end.h"
#include "kaleidoscope/language.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  trefoil::fuzz::chooseFrontEnd(trefoil::kaleidoscope::language());
  return 0;
}
