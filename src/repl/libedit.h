#pragma once

#include <llvm/Support/Error.h>

#include <histedit.h>

namespace trefoil::repl {

/// The functions of libedit. Linking it and the libraries that it needs would slow the start of every
/// command.
struct Libedit {
  /// Loads the library on the first call.
  static llvm::Expected<const Libedit&> load();

  decltype(&el_init) init;
  decltype(&el_set) set;
  decltype(&el_get) get;
  decltype(&el_source) source;
  decltype(&el_gets) readLine;
  decltype(&el_line) line;
  decltype(&el_insertstr) insert;
  decltype(&history_init) makeHistory;
  decltype(&history_end) freeHistory;
  decltype(&::history) history;
};

} // namespace trefoil::repl
