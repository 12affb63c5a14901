#pragma once

#include "backend/link/link_options.h"
#include "support/diagnostics.h"

#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>

namespace trefoil {

/// A program such as "ar" for the target: in a -B folder, on the PATH, or among LLVM's.
std::optional<std::string> findTool(llvm::StringRef name, const llvm::Triple& triple,
                                    const LinkOptions& options);

llvm::Expected<std::string> findLinker(const llvm::Triple& triple, const LinkOptions& options);

/// Runs the system linker in a temporary folder, and returns the file that it made for the path `output`.
/// Null if it made none: after an error, or for an argument such as --version. The command is added to any
/// `log`.
std::unique_ptr<llvm::MemoryBuffer> runSystemLinker(const Target& target, const LinkOptions& options,
                                                    llvm::ArrayRef<LinkInput> inputs, llvm::StringRef output,
                                                    Diagnostics& diagnostics, std::string* log);

} // namespace trefoil
