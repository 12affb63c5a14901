#pragma once

// What the output files are called, and which files they must not replace.

#include "driver/compile.h"

namespace trefoil {

/// A path or "-" for each source, when the goal gives each its own output.
llvm::Expected<std::vector<std::string>> separateOutputs(const Request& request,
                                                         llvm::ArrayRef<Source> sources);

llvm::StringRef withoutExtension(llvm::StringRef path);

/// The path of the executable or the shared library.
std::string linkedOutput(const Request& request);

/// Fails if `output` exists and is named like a source. In `-o main.c util.c` a word has been forgotten.
llvm::Error checkNotASource(llvm::StringRef output);

/// Fails if `output` is, by whatever name, a file on the command line, a library that -l finds, or a file
/// that one of the compilations read.
llvm::Error checkNotAnInput(llvm::StringRef output, const Request& request, const Target& target,
                            llvm::ArrayRef<Compiled> compiled);

} // namespace trefoil
