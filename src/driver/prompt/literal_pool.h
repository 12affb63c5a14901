#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/Memory.h>

#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace trefoil::prompt {

/// Read-only memory for the strings of code that is freed after it has run, since pointers to them may live
/// on. Equal strings are kept once.
class LiteralPool {
public:
  /// Makes the module use the pool's copies in place of its own.
  llvm::Error takeLiterals(llvm::Module& module);

private:
  llvm::Expected<const char*> intern(llvm::StringRef bytes);

  std::vector<llvm::sys::OwningMemoryBlock> blocks_;
  size_t usedInLastBlock_ = 0;
  llvm::DenseSet<llvm::StringRef> known_;
};

} // namespace trefoil::prompt
