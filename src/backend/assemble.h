#pragma once

#include "support/diagnostics.h"
#include "target/code_options.h"
#include "target/target.h"

namespace llvm {
class raw_pwrite_stream;
} // namespace llvm

namespace trefoil {

struct AssemblerOptions {
  std::vector<std::string> includeFolders;              ///< For .include and .incbin.
  std::vector<std::pair<std::string, int64_t>> symbols; ///< --defsym
  bool warningsAreErrors = false;
  bool hasExecutableStack = false;
};

/// Writes the object for `text`, which must be followed by a zero. Its line markers are heeded.
void assemble(llvm::StringRef text, llvm::StringRef path, const Target& target, const CodeOptions& code,
              const AssemblerOptions& options, llvm::raw_pwrite_stream& out, Diagnostics& diagnostics);

} // namespace trefoil
