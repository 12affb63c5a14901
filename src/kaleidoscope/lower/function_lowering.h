#pragma once

#include "ir/debug_info.h"
#include "ir/variables.h"
#include "kaleidoscope/tree/tree.h"

namespace trefoil::kaleidoscope {

/// The module's function of this name, which is declared if it is not there yet.
llvm::Function& declareFunction(llvm::Module& module, llvm::StringRef name, size_t parameterCount);

/// Writes the body of one function.
class FunctionLowering {
public:
  /// `debug` is null without -g. With it, the function must have its subprogram.
  FunctionLowering(llvm::Function& function, VariableStorage storage, ir::DebugInfo* debug);

  void bindParameters(llvm::ArrayRef<Variable> parameters);
  llvm::Value* lower(const Expr& expr);
  /// Returns `result`, which is null for a function without one.
  void finish(llvm::Value* result);

  ir::FunctionBuilder& builder() { return builder_; }

private:
  llvm::Value* lower(const Number& number);
  llvm::Value* lower(const Use& use);
  llvm::Value* lower(const Assign& assign);
  llvm::Value* lower(const Negate& negate);
  llvm::Value* lower(const Arithmetic& both);
  llvm::Value* lower(const Call& call);
  llvm::Value* lower(const If& choice);
  llvm::Value* lower(const For& loop);
  llvm::Value* lower(const Var& var);

  llvm::Value* constant(double value) { return llvm::ConstantFP::get(double_, value); }
  llvm::Value* isTrue(const Expr& condition);
  void openScope(const Variable& variable);
  void bind(const Variable& variable, llvm::Value* value, unsigned parameterNumber = 0);
  void moveTo(Location location);

  ir::FunctionBuilder builder_;
  ir::Variables variables_;
  llvm::DenseMap<const Variable*, ir::Variables::Id> ids_;
  llvm::Type* double_;
  ir::DebugInfo* debug_;
  llvm::DIScope* scope_;
  Location location_; ///< Of the expression that is being lowered.
};

llvm::DIType* debugTypeOfValues(ir::DebugInfo& debug);

} // namespace trefoil::kaleidoscope
