#pragma once

#include <cstdio>
#include <dlfcn.h>

namespace trefoil::repl {

/// The program's own "stdin" or "stdout". Naming the variable would move it into the executable, out of the
/// reach of some objects that the JIT loads.
inline FILE* standardStream(const char* name) { return *static_cast<FILE**>(dlsym(RTLD_DEFAULT, name)); }

} // namespace trefoil::repl
