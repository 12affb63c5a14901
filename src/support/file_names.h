#pragma once

#include <llvm/ADT/StringRef.h>

namespace trefoil {

/// Only on the command line does `-` stand for standard input. Anywhere else it is the file of that name.
inline llvm::StringRef asFileName(llvm::StringRef path) { return path == "-" ? "./-" : path; }

} // namespace trefoil
