#pragma once

#include "backend/link/link_options.h"

namespace trefoil {

/// The arguments for GNU ld, or a linker that follows it, with the C library's start files around `inputs`.
/// Every input must be on disk: none is LinkInput::Kind::Compiled.
std::vector<std::string> linkerArguments(const Target& target, const LinkOptions& options,
                                         llvm::ArrayRef<LinkInput> inputs, llvm::StringRef output);

} // namespace trefoil
