#pragma once

#include "backend/link/link_options.h"

namespace trefoil {

/// The whole of a link in the terms of GNU ld: its options, and the C library's start files around `inputs`.
std::vector<LinkInput> linkSteps(const Target& target, const LinkOptions& options,
                                 llvm::ArrayRef<LinkInput> inputs);

/// The steps as a command's arguments. All must be on disk: none is LinkInput::Kind::Compiled.
std::vector<std::string> linkerArguments(llvm::ArrayRef<LinkInput> steps, llvm::StringRef output);

} // namespace trefoil
