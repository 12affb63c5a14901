#pragma once

// Where a GNU/Linux system keeps what C programs are built from. Only folders that exist are returned.

#include <llvm/TargetParser/Triple.h>

#include <string>
#include <vector>

namespace trefoil {

std::vector<std::string> findIncludeFolders(const llvm::Triple& triple);

/// The folder of the newest libgcc and its start files, then those of the C library.
std::vector<std::string> findLibraryFolders(const llvm::Triple& triple);

/// The program that loads dynamic executables.
llvm::StringRef dynamicLoader();

} // namespace trefoil
