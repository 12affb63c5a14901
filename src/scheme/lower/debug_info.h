#pragma once

#include "ir/debug_info.h"
#include "scheme/cps/cps.h"

namespace trefoil::scheme {

/// The DWARF of a module.
class SchemeDebugInfo {
public:
  SchemeDebugInfo(llvm::Module& module, const Compilation& compilation);

  void beginFunction(llvm::Function& function, const cps::Site& definition);
  /// Code of the standard libraries is placed at the call that it was inlined for.
  llvm::DILocation* locationOf(const cps::Site* site);
  /// `number` counts the function's parameters from 1, and is 0 for other variables.
  llvm::DILocalVariable* describe(llvm::StringRef name, const llvm::DILocation& location, unsigned number);
  void finish() { info_.finalize(); }

private:
  ir::DebugInfo info_;
  llvm::DIType* valueType_;
  llvm::DISubroutineType* procedureType_;
  llvm::DISubprogram* function_ = nullptr;
  Location definition_;
  llvm::DenseMap<const char*, llvm::DISubprogram*> inlined_;
  llvm::DenseMap<const cps::Site*, llvm::DILocation*> locations_;
};

} // namespace trefoil::scheme
