#pragma once

#include "cli/console.h"
#include "driver/request.h"

namespace trefoil::cli {

/// What a command line asks for.
struct Invocation {
  enum class Action : uint8_t { Drive, Repl, Print, ShowCache, ClearCache };

  Action action = Action::Drive;
  std::string answer; ///< For standard output, under Action::Print.
  std::string banner; ///< For standard error, before all else.
  Request request;
  ConsoleOptions console;
  std::optional<std::string> replLanguage;
  /// For `run`: the program's name, then its arguments.
  std::vector<std::string> programArguments;
};

/// `words` begins with the name that Trefoil was called by. After a failure `invocation.console` still says
/// how to print it.
llvm::Error parseCommandLine(llvm::ArrayRef<const char*> words, Invocation& invocation);

} // namespace trefoil::cli
