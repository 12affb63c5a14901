#include "c/language.h"
#include "front_end.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  trefoil::fuzz::chooseFrontEnd(trefoil::c::language(), {"c89", "gnu89", "c11", "c23", "gnu23"});
  return 0;
}
