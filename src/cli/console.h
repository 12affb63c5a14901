#pragma once

// All that the command line itself prints.

#include "support/diagnostic.h"
#include "support/stage_times.h"

#include <llvm/ADT/ArrayRef.h>

namespace trefoil::cli {

struct ConsoleOptions {
  enum class Color : uint8_t { Auto, Always, Never };

  bool json = false;
  bool showTimes = false;
  Color color = Color::Auto;
};

/// One write keeps the text together under `make -j`. If it fails there is nowhere left to say so.
void printToStandardError(llvm::StringRef text);
void printDiagnostics(llvm::ArrayRef<Diagnostic> diagnostics, const ConsoleOptions& options);
void printTimes(const StageTimes& times, const ConsoleOptions& options);

/// Writes to standard output. If that fails, says so and returns false.
bool printOutput(llvm::StringRef bytes, const ConsoleOptions& options);

} // namespace trefoil::cli
