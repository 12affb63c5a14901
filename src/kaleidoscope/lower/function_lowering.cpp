#include "kaleidoscope/lower/function_lowering.h"

#include "kaleidoscope/lower/symbols.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/SaveAndRestore.h>

namespace trefoil::kaleidoscope {

llvm::Function& declareFunction(llvm::Module& module, llvm::StringRef name, size_t parameterCount) {
  const std::string symbol = symbolOf(name);
  if (llvm::Function* known = module.getFunction(symbol)) return *known;
  llvm::Type* value = llvm::Type::getDoubleTy(module.getContext());
  auto* type = llvm::FunctionType::get(value, std::vector(parameterCount, value), /*isVarArg=*/false);
  auto* function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, symbol, module);
  // Even an `extern sin` may be the program's own, from another file, so LLVM must assume nothing from a
  // name.
  function->addFnAttr(llvm::Attribute::NoBuiltin);
  return *function;
}

llvm::DIType* debugTypeOfValues(ir::DebugInfo& debug) {
  return debug.createBasicType("double", 64, llvm::dwarf::DW_ATE_float);
}

FunctionLowering::FunctionLowering(llvm::Function& function, VariableStorage storage, ir::DebugInfo* debug)
    : builder_(function), variables_(builder_, storage), double_(builder_.getDoubleTy()), debug_(debug),
      scope_(function.getSubprogram()) {}

void FunctionLowering::bindParameters(llvm::ArrayRef<Variable> parameters) {
  for (auto [parameter, argument] : llvm::zip(parameters, builder_.function().args())) {
    argument.setName(parameter.name);
    bind(parameter, &argument, argument.getArgNo() + 1);
  }
}

void FunctionLowering::finish(llvm::Value* result) {
  if (builder_.isReachable()) {
    builder_.CreateRet(result);
    builder_.endBlock();
  }
  variables_.finish();
  builder_.finish();
}

/// What is written after an operand belongs to the outer expression again. The outermost leaves its location
/// to the return.
llvm::Value* FunctionLowering::lower(const Expr& expr) {
  const Location outer = location_;
  moveTo(expr.range.begin);
  llvm::Value* value = std::visit([this](const auto& form) { return lower(form); }, expr.form);
  if (outer.isValid()) moveTo(outer);
  location_ = outer;
  return value;
}

llvm::Value* FunctionLowering::lower(const Number& number) { return constant(number.value); }

llvm::Value* FunctionLowering::lower(const Use& use) { return variables_.read(ids_.at(use.variable)); }

llvm::Value* FunctionLowering::lower(const Assign& assign) {
  llvm::Value* value = lower(*assign.value);
  variables_.write(ids_.at(std::get<Use>(assign.target->form).variable), value);
  return value;
}

llvm::Value* FunctionLowering::lower(const Negate& negate) {
  return builder_.CreateFNeg(lower(*negate.operand));
}

llvm::Value* FunctionLowering::lower(const Arithmetic& both) {
  llvm::Value* left = lower(*both.left);
  llvm::Value* right = lower(*both.right);
  switch (both.symbol) {
  case '+': return builder_.CreateFAdd(left, right);
  case '-': return builder_.CreateFSub(left, right);
  case '*': return builder_.CreateFMul(left, right);
  case '/': return builder_.CreateFDiv(left, right);
  case '<': return builder_.CreateUIToFP(builder_.CreateFCmpULT(left, right), double_);
  default: return builder_.CreateUIToFP(builder_.CreateFCmpUGT(left, right), double_);
  }
}

llvm::Value* FunctionLowering::lower(const Call& call) {
  llvm::SmallVector<llvm::Value*, 4> arguments;
  for (const Expr* argument : call.arguments) arguments.push_back(lower(*argument));
  llvm::Module& module = *builder_.function().getParent();
  return builder_.CreateCall(&declareFunction(module, call.callee, arguments.size()), arguments);
}

llvm::Value* FunctionLowering::lower(const If& choice) {
  ir::JumpTarget whenTrue{"then"};
  ir::JumpTarget whenFalse{"else"};
  ir::Join result(builder_, "endif");
  builder_.branch(isTrue(*choice.condition), whenTrue, whenFalse);
  if (builder_.place(whenTrue)) result.add(lower(*choice.whenTrue));
  if (builder_.place(whenFalse)) result.add(lower(*choice.whenFalse));
  return result.finish(double_);
}

/// The condition is tested after the body, and sees the variable before its step.
llvm::Value* FunctionLowering::lower(const For& loop) {
  if (!builder_.isReachable()) return constant(0);
  const llvm::SaveAndRestore outerScope(scope_);
  openScope(loop.variable);
  ir::JumpTarget body{"loop"};
  ir::JumpTarget end{"endloop"};
  builder_.placeOpen(body);
  lower(*loop.body);
  llvm::Value* step = loop.step ? lower(*loop.step) : constant(1);
  llvm::Value* goesOn = isTrue(*loop.condition);
  const ir::Variables::Id id = ids_.at(&loop.variable);
  variables_.write(id, builder_.CreateFAdd(variables_.read(id), step));
  builder_.branch(goesOn, body, end);
  if (!builder_.place(end)) builder_.continueInDeadCode();
  return constant(0);
}

llvm::Value* FunctionLowering::lower(const Var& var) {
  const llvm::SaveAndRestore outerScope(scope_);
  for (const Variable& variable : var.variables) openScope(variable);
  return lower(*var.body);
}

/// NaN is false, as 0 is.
llvm::Value* FunctionLowering::isTrue(const Expr& condition) {
  return builder_.CreateFCmpONE(lower(condition), constant(0));
}

void FunctionLowering::openScope(const Variable& variable) {
  llvm::Value* value = variable.initial ? lower(*variable.initial) : constant(0);
  if (debug_) scope_ = debug_->describeBlock(scope_, variable.range.begin);
  const Location outer = location_;
  moveTo(variable.range.begin);
  bind(variable, value);
  moveTo(outer);
}

void FunctionLowering::bind(const Variable& variable, llvm::Value* value, unsigned parameterNumber) {
  const ir::Variables::Id id = ids_[&variable] = variables_.add(double_, variable.name);
  if (debug_) {
    const ir::DebugInfo::Line line = debug_->lineOf(variable.range.begin);
    llvm::DIType* type = debugTypeOfValues(*debug_);
    llvm::DILocalVariable* description =
        parameterNumber ? debug_->createParameterVariable(scope_, variable.name, parameterNumber, line.file,
                                                          line.number, type)
                        : debug_->createAutoVariable(scope_, variable.name, line.file, line.number, type);
    variables_.describe(id, description, debug_->locationIn(scope_, variable.range.begin));
  }
  variables_.write(id, value);
}

void FunctionLowering::moveTo(Location location) {
  location_ = location;
  if (debug_) builder_.SetCurrentDebugLocation(debug_->locationIn(scope_, location));
}

} // namespace trefoil::kaleidoscope
