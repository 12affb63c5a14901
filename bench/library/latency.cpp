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

void compileAndCall(const Context& context) {
  trefoil_code* code = trefoil_compile(context.get(), "function.c", Function);
  callFunction(trefoil_find(code, "longestCollatz"));
  trefoil_release(code);
}

/// A context serves any number of compilations, and libtcc's state only one.
void measure(const char* row, const std::string& libraries, const char* tccOptions, double seconds) {
  const Context plain = makeContext("-O0" + libraries);
  const Context optimizing = makeContext("-O2" + libraries);
  printMedians(row,
               {{"libtcc", [&] { compileAndCallWithTcc(tccOptions); }},
                {"Trefoil -O0", [&] { compileAndCall(plain); }},
                {"Trefoil -O0, in a new context", [&] { compileAndCall(makeContext("-O0" + libraries)); }},
                {"Trefoil -O2", [&] { compileAndCall(optimizing); }}},
               seconds);
}

} // namespace

int main(int /*count*/, char** arguments) {
  measure("with the C library", " -lc", "", std::atof(arguments[1]));
  measure("without it", "", "-nostdlib", std::atof(arguments[1]));
}
