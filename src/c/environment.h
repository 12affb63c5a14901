#pragma once

#include "c/dialect.h"
#include "c/lex/token.h"
#include "c/undo_log.h"
#include "ir/language.h"

namespace trefoil::c {

/// What every stage of the C front end shares.
struct Environment : Compilation {
  explicit Environment(const Compilation& compilation);

  bool wrapsSignedOverflow() const { return source.wrapSignedOverflow || dialect.isEce467; }

  Dialect dialect;
  Arena& arena;
  Names names;
  bool isInteractive = false;
  UndoLog undo;
};

} // namespace trefoil::c
