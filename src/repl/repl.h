#pragma once

#include "driver/driver.h"

namespace trefoil::repl {

inline constexpr llvm::StringLiteral DefaultLanguage = "kaleidoscope";

/// How the command line prints, so that its options hold here too.
struct Console {
  llvm::function_ref<void(llvm::ArrayRef<Diagnostic>)> printDiagnostics;
  llvm::function_ref<void(const StageTimes&)> printTimes;
  /// False if it failed, and has said so.
  llvm::function_ref<bool(llvm::StringRef)> printOutput;
  bool timesEveryInput;
};

/// Holds a session on standard input and output. Once that has started, the process is the user's program's:
/// it ends through `exit`, and this does not return.
Status run(llvm::StringRef language, const Request& request, const Console& console);

} // namespace trefoil::repl
