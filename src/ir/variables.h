#pragma once

#include "ir/function_builder.h"
#include "ir/language.h"

namespace llvm {
class DILocalVariable;
class DILocation;
} // namespace llvm

namespace trefoil::ir {

/// Turns assignments to local variables straight into SSA form, or keeps them in stack slots if asked to.
/// A lowering just reads and writes; it never has to say when a block has all its predecessors.
class Variables {
public:
  enum class Id : uint32_t {};

  Variables(FunctionBuilder& builder, VariableStorage storage) : builder_(builder), storage_(storage) {}

  Id add(llvm::Type* type, llvm::StringRef name);
  /// Makes the variable visible in a debugger.
  void describe(Id id, llvm::DILocalVariable* description, const llvm::DILocation* location);

  llvm::Value* read(Id id);
  void write(Id id, llvm::Value* value);
  /// Says that the variable holds nothing here, so that no earlier value is kept alive for it.
  void forget(Id id);

  /// Places the phis. To be called once the function has all its blocks and branches.
  void finish();

private:
  class Resolver;
  static constexpr uint32_t NoAccess = UINT32_MAX;

  struct Variable {
    llvm::Type* type;
    llvm::StringRef name;
    llvm::AllocaInst* slot = nullptr;
    uint32_t lastAccess = NoAccess;
    llvm::DILocalVariable* description = nullptr;
    const llvm::DILocation* location = nullptr;
  };

  /// What one block does with one variable.
  struct Access {
    llvm::BasicBlock* block;
    llvm::Instruction* incoming = nullptr; ///< Stands for the value on entry, if the block reads that.
    llvm::Value* written = nullptr;        ///< The last value that the block writes.
    uint32_t previous = NoAccess;
  };

  Variable& variableOf(Id id) { return variables_[static_cast<uint32_t>(id)]; }
  Access& accessHere(Variable& variable);

  FunctionBuilder& builder_;
  VariableStorage storage_;
  llvm::SmallVector<Variable, 16> variables_;
  llvm::SmallVector<Access, 64> accesses_;
};

} // namespace trefoil::ir
