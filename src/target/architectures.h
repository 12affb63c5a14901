#pragma once

#include <llvm/Support/Error.h>
#include <llvm/TargetParser/Triple.h>

namespace trefoil {

/// A family of processors that Trefoil makes code for, and what it assumes of one unless told more.
struct Architecture {
  llvm::Triple::ArchType type;
  llvm::StringRef cpu;           ///< Empty for x86-64, where -march chooses.
  llvm::StringRef features;      ///< Beyond those of `cpu`, with commas between.
  llvm::StringRef dynamicLoader; ///< Under GNU/Linux. Empty if there is no such system.
};

/// Reads a triple as users write it, and refuses one for which Trefoil has no objects. An empty name is the
/// host.
llvm::Expected<llvm::Triple> parseTriple(llvm::StringRef name);

/// The triple must come from parseTriple.
const Architecture& architectureOf(const llvm::Triple& triple);

/// Whether Trefoil knows how the target's programs are linked.
bool isGnuLinux(const llvm::Triple& triple);

/// Whether Trefoil knows the target's C types and calling convention, and has a runtime for Scheme on it.
bool isFullTarget(const llvm::Triple& triple);

/// Whether the target's code runs in this process.
bool isHost(const llvm::Triple& triple);

} // namespace trefoil
