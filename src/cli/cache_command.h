#pragma once

#include "cli/console.h"
#include "driver/driver.h"

namespace trefoil::cli {

/// `trefoil cache`: describes the cache, after emptying it if asked to.
Status manageCache(bool clears, const ResourceOptions& resources, const ConsoleOptions& console);

} // namespace trefoil::cli
