#pragma once

namespace llvm {
class Target;
class Triple;
} // namespace llvm

namespace trefoil {

/// Registers a target with LLVM on its first use, so that no command pays for one that it does not need.
const llvm::Target& registeredTarget(const llvm::Triple& triple);

} // namespace trefoil
