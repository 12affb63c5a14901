#pragma once

#include "ir/foreign.h"

namespace trefoil::kaleidoscope {

/// A file's functions as another language sees them. Null after an error.
std::unique_ptr<foreign::Source> openImport(const Compilation& compilation, const foreign::Request& request);

} // namespace trefoil::kaleidoscope
