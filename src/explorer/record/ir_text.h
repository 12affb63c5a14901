#pragma once

// LLVM IR for reading and comparing: as LLVM prints it, less the numbered references to metadata and
// attributes, which say nothing by themselves and change from pass to pass.

#include "explorer/record/subject.h"

namespace llvm {
class ModuleSlotTracker;
} // namespace llvm

namespace trefoil::explorer {

std::vector<Line> listFunction(const llvm::Function& function, llvm::ModuleSlotTracker& slots,
                               Subject& subject);

/// The user's functions come with their edges. All else is folded.
Listing listModule(const llvm::Module& module, Subject& subject);

} // namespace trefoil::explorer
