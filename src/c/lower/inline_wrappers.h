#pragma once

#include <llvm/IR/Module.h>

namespace trefoil::c {

/// A body that is only for inlining may call the real function, under another name for the same symbol.
/// glibc's checks for _FORTIFY_SOURCE do. LLVM would take that for recursion, so this takes the body away
/// from the symbol. To be called once all functions are lowered.
void separateInlineWrappers(llvm::Module& module);

} // namespace trefoil::c
