#pragma once

// Where a GNU/Linux system keeps what C programs are built from. Lists hold only folders that exist.
// A `sysroot` is the folder that stands for the system's root, or empty.

#include <llvm/TargetParser/Triple.h>

#include <string>
#include <vector>

namespace trefoil {

std::vector<std::string> findIncludeFolders(const llvm::Triple& triple, const std::string& sysroot);

/// The folder of the newest libgcc and its start files, then those of the C library.
std::vector<std::string> findLibraryFolders(const llvm::Triple& triple, const std::string& sysroot);

/// The folder whose `include` holds stddef.h.
std::string resourceFolder();

/// The path of a part of LLVM's compiler-rt, such as "asan". The file may be missing.
std::string compilerRuntime(const llvm::Triple& triple, llvm::StringRef name);

/// Debian's name for a target's folders, such as x86_64-linux-gnu.
std::string multiarchName(const llvm::Triple& triple);

/// The name of the target's GNU ld: "ld", or one such as "aarch64-linux-gnu-ld".
std::string linkerName(const llvm::Triple& triple);

/// Where Trefoil's runtime library for the target belongs. It is found from the running executable, so that
/// an installation can be moved.
std::string runtimeFolder(const llvm::Triple& triple);

} // namespace trefoil
