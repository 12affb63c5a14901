#pragma once

#include <llvm/TargetParser/Triple.h>

#include <string>
#include <vector>

namespace trefoil {

/// The machine and system that code is made for.
struct Target {
  llvm::Triple triple;
  std::string cpu;     ///< LLVM's name, never "native".
  std::string tuneCpu; ///< The processor to schedule for.
  /// What the CPU has, implied ones included, and what is turned off, as LLVM spells them: "+sse2", "-avx".
  std::vector<std::string> features;
  /// Searched after the user's -I and -isystem folders, in this order. All of them exist.
  std::vector<std::string> systemIncludeFolders;
};

} // namespace trefoil
