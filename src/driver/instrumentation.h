#pragma once

// The driver's part in AddressSanitizer and coverage.

#include "driver/inputs.h"

namespace trefoil {

/// Where the source's .gcno and .gcda files go, less the extension: beside the object, or the executable.
std::string coverageStemOf(const Source& source, const Request& request);

/// Adds the parts of LLVM's compiler-rt that the instrumented code calls.
llvm::Error addInstrumentationRuntimes(std::vector<LinkInput>& inputs, const Request& request,
                                       const Target& target);

} // namespace trefoil
