#pragma once

// What the compilations of one call of the driver share. None of it changes what they make.

#include "support/cache.h"
#include "support/cores.h"

#include <functional>

namespace trefoil {

struct ResourceOptions {
  unsigned jobs = 0; ///< -j, as Cores takes it.

  std::string cacheFolder; ///< Empty for no cache.
  uint64_t cacheLimit = Cache::DefaultLimit;
  /// For the cache's keys: the options that may change what becomes of IR, and those that may change the IR.
  /// They are as they were written, so that no new option can be forgotten.
  std::string codeFlags;
  std::string sourceFlags;

  /// Told, on one thread at a time, how many of the pieces of work that are known so far are done.
  std::function<void(size_t done, size_t total)> onProgress;
};

class Resources {
public:
  explicit Resources(ResourceOptions given = {.jobs = 1}) : options(std::move(given)), cores(options.jobs) {}

  const ResourceOptions options;
  Cores cores;

  /// Opened on first use. Null if there is none.
  const Cache* cache() {
    std::call_once(cacheIsOpen_, [&] { cache_.emplace(options.cacheFolder, options.cacheLimit); });
    return cache_ && cache_->isUsable() ? &*cache_ : nullptr;
  }

  void expectWork(size_t pieces) { advance(0, pieces); }
  void finishWork() { advance(1, 0); }

private:
  void advance(size_t done, size_t total) {
    if (!options.onProgress) return;
    const std::scoped_lock lock(progressMutex_);
    options.onProgress(done_ += done, total_ += total);
  }

  std::once_flag cacheIsOpen_;
  std::optional<Cache> cache_;
  std::mutex progressMutex_;
  size_t done_ = 0;
  size_t total_ = 0;
};

} // namespace trefoil
