#include "cli/cache_command.h"

#include "cli/messages.h"
#include "support/failure.h"

#include <llvm/Support/FormatVariadic.h>

namespace trefoil::cli {

Status manageCache(bool clears, const ResourceOptions& resources, const ConsoleOptions& console) {
  const std::string folder = Cache::usualFolder();
  const Cache cache(folder, resources.cacheLimit);
  if (llvm::Error error = !cache.isUsable() ? failure(msg::UnusableCache, folder)
                          : clears          ? cache.clear()
                                            : llvm::Error::success()) {
    printDiagnostics(toDiagnostic(std::move(error)), console);
    return Status::FaultInInput;
  }
  constexpr double Mebibyte = 1 << 20;
  const Cache::Usage usage = cache.usage();
  const std::string text = llvm::formatv(
      "folder   {0}\nentries  {1}\nsize     {2:f1} MiB\nlimit    {3:f1} MiB\n", folder, usage.entries,
      static_cast<double>(usage.bytes) / Mebibyte, static_cast<double>(resources.cacheLimit) / Mebibyte);
  return printOutput(text, console) ? Status::Success : Status::FaultInInput;
}

} // namespace trefoil::cli
