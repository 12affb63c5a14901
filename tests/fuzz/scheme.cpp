#include "front_end.h"
#include "scheme/language.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  trefoil::fuzz::chooseFrontEnd(trefoil::scheme::language(), {"cmsc430"});
  return 0;
}
