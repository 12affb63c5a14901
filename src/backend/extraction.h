#pragma once

// Copies some definitions of a module into a module of their own, whose object can be joined with those of
// the others by name.

#include <llvm/IR/Module.h>

namespace trefoil {

struct Selection {
  enum class Role : uint8_t {
    Shared, ///< Defined here, for the other objects too.
    Own,    ///< Defined here, with the linkage that it has.
    Known,  ///< Defined elsewhere, but the optimiser may look into it.
  };

  std::vector<std::pair<const llvm::GlobalValue*, Role>> members;
  bool takesAssembly = false; ///< The module's own.
};

/// Whatever else the members refer to is declared. All that is local and not Own becomes hidden, and must
/// have a name. The two modules share their metadata, so the new one must be gone before the other is used
/// again.
std::unique_ptr<llvm::Module> extract(const llvm::Module& whole, const Selection& selection);

/// For another context in this process, and so without the table of symbols that linkers read.
void writeBitcode(const llvm::Module& module, llvm::SmallVectorImpl<char>& out);

} // namespace trefoil
