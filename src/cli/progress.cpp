#include "cli/progress.h"

#include "cli/console.h"

#include <llvm/Support/FormatVariadic.h>

#include <unistd.h>

namespace trefoil::cli {

ProgressLine::~ProgressLine() {
  if (isShown_) printToStandardError("\r\x1b[K");
}

bool ProgressLine::isWanted() {
  return !std::getenv("MAKEFLAGS") && llvm::StringRef(std::getenv("TERM")) != "dumb" && isatty(STDERR_FILENO);
}

void ProgressLine::update(size_t done, size_t total) {
  if (Clock::now() - start_ < std::chrono::seconds(1) || done == total) return;
  isShown_ = true;
  printToStandardError(llvm::formatv("\rcompiling: {0} of {1} parts\x1b[K", done, total).str());
}

} // namespace trefoil::cli
