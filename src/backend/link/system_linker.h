#pragma once

#include "backend/link/link_options.h"
#include "support/diagnostics.h"

#include <llvm/Support/MemoryBuffer.h>

namespace trefoil {

/// Runs the system linker in a temporary folder, and returns the executable or shared library that it made
/// for the path `output`. Null if it made none: after an error, or for an argument such as --version.
std::unique_ptr<llvm::MemoryBuffer> runSystemLinker(const Target& target, const LinkOptions& options,
                                                    llvm::ArrayRef<LinkInput> inputs, llvm::StringRef output,
                                                    Diagnostics& diagnostics);

} // namespace trefoil
