// latency SECONDS: the time to compile a function, call it and free it.

#include "host.h"

#include <libtcc.h>

namespace {

void compileAndCallWithTcc(const char* options) {
  TCCState* state = tcc_new();
  tcc_set_options(state, options);
  tcc_set_output_type(state, TCC_OUTPUT_MEMORY);
  if (tcc_compile_string(state, Function) != 0 || tcc_relocate(state, TCC_RELOCATE_AUTO) < 0)
    fail("libtcc has failed");
  callFunction(tcc_get_symbol(state, "longestCollatz"));
  tcc_delete(state);
}

} // namespace

int main(int /*count*/, char** arguments) {
  const double seconds = std::atof(arguments[1]);
  printMedians("with the C library",
               {{"Trefoil -O0", [] { compileAndCall("-O0 -lc"); }},
                {"libtcc", [] { compileAndCallWithTcc(""); }},
                {"Trefoil -O2", [] { compileAndCall("-O2 -lc"); }}},
               seconds);
  printMedians("without it",
               {{"Trefoil -O0", [] { compileAndCall("-O0"); }},
                {"libtcc", [] { compileAndCallWithTcc("-nostdlib"); }},
                {"Trefoil -O2", [] { compileAndCall("-O2"); }}},
               seconds);
}
