#include "cli/console.h"

#include "support/diagnostic_printer.h"
#include "support/failure.h"
#include "support/messages.h"
#include "support/output_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <unistd.h>

namespace trefoil::cli {
namespace {

llvm::StringRef environmentValue(const char* name) { return std::getenv(name); }

DiagnosticStyle styleFor(const ConsoleOptions& options) {
  if (options.json) return DiagnosticStyle::Json;
  bool colored = options.color == ConsoleOptions::Color::Always;
  if (options.color == ConsoleOptions::Color::Auto)
    colored =
        isatty(STDERR_FILENO) && environmentValue("NO_COLOR").empty() && environmentValue("TERM") != "dumb";
  return colored ? DiagnosticStyle::Colored : DiagnosticStyle::Plain;
}

} // namespace

void printToStandardError(llvm::StringRef text) {
  if (!text.empty()) std::ignore = writeAll(STDERR_FILENO, text);
}

void printDiagnostics(llvm::ArrayRef<Diagnostic> diagnostics, const ConsoleOptions& options) {
  if (diagnostics.empty()) return;
  const DiagnosticStyle style = styleFor(options);
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += renderDiagnostic(diagnostic, style);
  printToStandardError(text);
}

void printTimes(const StageTimes& times, const ConsoleOptions& options) {
  std::vector<std::string> entries;
  for (const auto& [stage, time] : times) {
    const double milliseconds = std::chrono::duration<double, std::milli>(time).count();
    entries.push_back(
        llvm::formatv(options.json ? "\"{0}\":{1:f3}" : "{0,-28}{1,10:f2} ms\n", stage, milliseconds));
  }
  std::vector<std::string> counts;
  for (const auto& [what, count] : times.counts)
    counts.push_back(llvm::formatv(options.json ? "\"{0}\":{1}" : "{0,-28}{1,7}\n", what, count));
  printToStandardError(options.json ? "{\"milliseconds\":{" + llvm::join(entries, ",") + "},\"counts\":{" +
                                          llvm::join(counts, ",") + "}}\n"
                                    : llvm::join(entries, "") + llvm::join(counts, ""));
}

bool printOutput(llvm::StringRef bytes, const ConsoleOptions& options) {
  const std::error_code error = bytes.empty() ? std::error_code() : writeAll(STDOUT_FILENO, bytes);
  if (error) printDiagnostics(toDiagnostic(failure(msg::CannotWrite, "<stdout>", error)), options);
  return !error;
}

} // namespace trefoil::cli
