#pragma once

// The state of lowering one function. The work is done by free functions: statements.h, locals.h, places.h,
// values.h, conditions.h, aggregates.h and calls.h.

#include "c/lower/module_lowering.h"
#include "c/tree/stmt.h"
#include "ir/variables.h"

namespace trefoil::c {

/// Where an automatic variable is kept: in memory, or else by ir::Variables.
struct Local {
  ir::Address address;
  std::optional<ir::Variables::Id> variable;
};

/// What must be done when control leaves a variable's scope.
struct Cleanup {
  const Variable* variable;
  llvm::Value* savedStack = nullptr; ///< For an array of variable length.
  bool endsLifetime = false;
};

/// Where `break` or `continue` goes.
struct LoopExit {
  ir::JumpTarget* target = nullptr;
  size_t cleanupDepth = 0;
};

/// An address that was computed as so many bytes past a pointer.
struct KnownOffset {
  const llvm::Value* pointer = nullptr;
  uint64_t offset = 0;
  llvm::Instruction* result = nullptr;
};

struct FunctionLowering {
  FunctionLowering(ModuleLowering& moduleLowering, const Function& source, llvm::Function& output);

  /// Gives the instructions that follow this place in the source.
  void locate(Location location) {
    if (scope) builder.SetCurrentDebugLocation(module.debug->locationIn(scope, location));
  }
  ir::JumpTarget& targetOf(const Label& label) {
    labels[label.index].name = label.name ? label.name->text() : "case";
    return labels[label.index];
  }
  llvm::Type* typeOf(const Expr& expr) const { return types.valueType(expr.type); }

  ModuleLowering& module;
  TypeLowering& types;
  const Function& function;
  const ir::Signature& signature;
  ir::FunctionBuilder builder;
  ir::Variables variables;

  llvm::SmallVector<Local, 16> locals;         ///< By Symbol::index.
  llvm::SmallVector<ir::JumpTarget, 8> labels; ///< By Label::index.
  llvm::SmallVector<Cleanup, 8> cleanups;
  /// For unwinding.h: each call, with the variables to clean up, outermost first.
  std::vector<std::pair<llvm::CallInst*, std::vector<const Variable*>>> unwindingCalls;
  std::array<KnownOffset, 32> recentOffsets; ///< A block often reaches one member several times.
  LoopExit breakExit;
  LoopExit continueExit;
  ir::Address result; ///< For an aggregate.
  /// Shared by the returns of a struct from a function that is inlined without optimisation. Several would
  /// meet in a phi of structs, which the baseline generator cannot compile.
  ir::JumpTarget exit{"return"};
  /// All computed gotos go through one block, which keeps the number of edges linear. The code generator
  /// copies it back to each of them.
  ir::JumpTarget dispatch{"dispatch"};
  llvm::PHINode* dispatchAddress = nullptr;
  llvm::DIScope* scope = nullptr; ///< Null without debug information.
};

void lowerFunction(ModuleLowering& module, const Function& function, llvm::Function& output);

llvm::Constant* addressOfLabel(FunctionLowering& state, const Label& label);

} // namespace trefoil::c
