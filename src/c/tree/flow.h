#pragma once

#include "c/tree/stmt.h"

namespace trefoil::c {

/// The name under which the C library may have this function, or nothing for one that is the file's own.
llvm::StringRef libraryName(const Function& function);

/// For diagnostics only, since it goes by the names of some functions.
bool neverReturns(const CallExpr& call);

/// Whether control might run off the end of the block. Only the conditions of loops are evaluated, and every
/// label counts as reachable.
bool canComplete(const Block& block);

} // namespace trefoil::c
