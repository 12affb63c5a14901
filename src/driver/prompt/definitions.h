#pragma once

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Error.h>

#include <map>
#include <memory>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace trefoil::prompt {

/// Numbers the modules of a session.
using ModuleId = unsigned;

/// The IR of all that is defined, as the front end made it. It is kept as bitcode, which is a fraction of the
/// size of a module and needs no context.
class Definitions {
public:
  struct Snapshot {
    llvm::SmallString<0> bitcode;
    std::vector<std::string> symbols; ///< Those that the module defines.
  };

  static Snapshot snapshotOf(const llvm::Module& module);
  /// Replaces earlier definitions of the same symbols.
  void add(ModuleId id, const Snapshot& snapshot);

  bool contains(llvm::StringRef symbol) const { return latest_.contains(symbol); }
  /// Includes all modules that use the symbol, and perhaps others.
  std::vector<ModuleId> modulesThatMayUse(llvm::StringRef symbol) const;

  /// What has been defined again since is only declared.
  std::unique_ptr<llvm::Module> read(ModuleId id, llvm::LLVMContext& context) const;
  /// One definition, which must exist, with the private things that it needs.
  std::unique_ptr<llvm::Module> extract(llvm::StringRef symbol, llvm::LLVMContext& context) const;
  /// Faults go to the diagnostic handler of the module's context.
  void linkAllInto(llvm::Module& module) const;

private:
  struct Stored {
    std::string bitcode;
    size_t latestCount; ///< Of its definitions, those not yet replaced.
  };

  std::map<ModuleId, Stored> modules_;
  llvm::StringMap<ModuleId> latest_;
};

} // namespace trefoil::prompt
