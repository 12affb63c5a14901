#pragma once

// Makes one module of a program's sources, so that the optimiser can inline across them.

#include "driver/compile.h"

namespace trefoil {

/// Whether the request gains from it, and cannot tell the difference.
bool wantsJoining(const Request& request, llvm::ArrayRef<Source> sources);

/// In each row of neighbours that hold bitcode, replaces the first by the object of them all, and marks the
/// others as Joined. Returns false if each source must be compiled alone after all, as when there is anything
/// to report.
bool join(llvm::ArrayRef<Source> sources, llvm::MutableArrayRef<Compiled> compiled, const Request& request,
          const Target& target, Resources& resources);

} // namespace trefoil
