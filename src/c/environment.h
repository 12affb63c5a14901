#pragma once

#include "c/dialect.h"
#include "c/lex/token.h"
#include "ir/language.h"

namespace trefoil::c {

/// What every stage of the C front end shares.
struct Environment : Compilation {
  explicit Environment(const Compilation& compilation);

  Dialect dialect;
  Arena& arena;
  Names names;
};

} // namespace trefoil::c
