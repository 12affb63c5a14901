#pragma once

// Links the ordinary executable in this process: position-independent, for x86-64, with a shared C library.
//
// It has no diagnostics. At anything else, and at anything that GNU ld would report, it *declines*, and the
// system linker does the work. All through this folder, that is what a result of false or null means.

#include "backend/link/link_options.h"

#include <llvm/Support/MemoryBuffer.h>

namespace trefoil {

std::unique_ptr<llvm::MemoryBuffer> linkQuickly(const Target& target, const LinkOptions& options,
                                                llvm::ArrayRef<LinkInput> inputs);

} // namespace trefoil
