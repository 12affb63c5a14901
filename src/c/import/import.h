#pragma once

#include "ir/foreign.h"

namespace trefoil::c {

/// A header or a source as another language sees it. Null after an error.
std::unique_ptr<foreign::Source> openImport(const Compilation& compilation, const foreign::Request& request);

} // namespace trefoil::c
