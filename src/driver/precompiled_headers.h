#pragma once

// Trefoil reads headers quickly enough to do without precompiled ones. What it writes in their place is a
// list of the headers, which -include-pch then includes afresh.

#include "driver/inputs.h"

namespace trefoil {

std::string precompiledHeaderFor(const Source& header, const Request& request);

/// Turns Request::precompiledHeaders into forced includes.
llvm::Error includePrecompiledHeaders(Request& request);

} // namespace trefoil
