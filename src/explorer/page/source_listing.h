#pragma once

#include "explorer/record/listing.h"

#include <llvm/ADT/DenseSet.h>

namespace trefoil::explorer {

/// Cuts the source wherever an origin begins or ends. The origin of each part has its caret at that part, and
/// the extent that pointing there selects: the smallest expression around it that left any line in `code`.
Listing listSource(SourceMap& map, const Listing& code, const llvm::DenseSet<OriginId>& definitions);

} // namespace trefoil::explorer
