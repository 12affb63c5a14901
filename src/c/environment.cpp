#include "c/environment.h"

namespace trefoil::c {

Environment::Environment(const Compilation& compilation)
    : Compilation(compilation), dialect(Dialect::named(source.standard)), arena(sources.arena()),
      names(arena) {
  declareKeywords(names, dialect);
}

} // namespace trefoil::c
