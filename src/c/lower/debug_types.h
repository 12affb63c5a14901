#pragma once

#include "c/tree/decl.h"
#include "ir/debug_info.h"

namespace trefoil::c {

/// Describes C's types and variables to a debugger.
class DebugTypes : public ir::DebugInfo {
public:
  DebugTypes(llvm::Module& module, const Compilation& compilation)
      : DebugInfo(module, compilation, llvm::dwarf::DW_LANG_C11) {}

  /// Null for void.
  llvm::DIType* describe(QualType type);
  llvm::DISubroutineType* describeSignature(QualType function);
  /// `position` counts parameters from 1, and is 0 for any other variable.
  llvm::DILocalVariable* describeLocal(const Variable& variable, llvm::DIScope* scope, unsigned position);
  /// `scope` is null at file scope.
  void describeGlobal(const Variable& variable, llvm::GlobalVariable& global, llvm::DIScope* scope);

private:
  llvm::DIType* describeAnew(QualType type);
  llvm::DIType* describeArray(QualType type);
  llvm::DIType* describeEnum(const Tag& tag);
  llvm::DIType* describeRecord(const Tag& tag);
  llvm::DIType* describeBasic(QualType type);

  llvm::DenseMap<uintptr_t, llvm::DIType*> types_;
  llvm::DenseMap<const Variable*, llvm::DILocalVariable*> arrayLengths_;
};

} // namespace trefoil::c
