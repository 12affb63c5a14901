#pragma once

// The DWARF of a module whose variables are all in memory, as front ends keep them at -O0 -g.

#include "backend/baseline/debug/entries.h"
#include "backend/baseline/debug/line_table.h"
#include "backend/baseline/debug/scopes.h"

namespace trefoil::baseline {

class DebugInfo {
public:
  DebugInfo(const llvm::Module& module, Unit& unit);

  void addFunction(Emitter& out, const llvm::Function& function, const Code& code);
  void finish();

private:
  using Global = std::pair<const llvm::DIGlobalVariable*, const llvm::GlobalVariable*>;

  void describeScope(const Scope& scope, const Code& code);
  void describeLabels(Emitter& out, const llvm::Function& function, const Code& code);
  void describeContents(const Scope& scope, const Code& code);
  void describeLocal(const llvm::DILocalVariable& variable, const Life& address);
  void describeGlobalsOf(const llvm::DIScope* scope);
  void describeFunction(const llvm::DISubprogram& function);
  void describeName(llvm::StringRef name, const llvm::DIFile* file, unsigned line);

  Unit& unit_;
  const llvm::DICompileUnit& source_;
  Entries entries_;
  LineTable lines_;
  Section& lineSection_;
  Section& ranges_;
  Section unitRanges_{};
  size_t unitRangesHandle_ = 0;
  llvm::MapVector<const llvm::DIScope*, llvm::SmallVector<Global, 1>> globals_; ///< Those not yet described.
};

} // namespace trefoil::baseline
