// Before a module is optimised its symbols are renamed, which decides what each use is bound to:
//
//   f$stub   A jump to the latest body of f, and the address of f. Calls go here, so that they are never
//            inlined and a new definition reaches them.
//   f$12     One body of f. Only its own recursive calls go here directly.
//   x$data   The one place of a variable.
//   f, x     What a library has. LLVM knows what many such functions do, and nothing of the other names.

#include "driver/prompt/live_program.h"

#include "backend/optimize.h"
#include "backend/references.h"
#include "driver/prompt/module_edits.h"
#include "driver/prompt/polls.h"
#include "ir/dialogue.h"
#include "ir/module_setup.h"

#include <llvm/IR/IRBuilder.h>

namespace trefoil::prompt {
namespace {

std::string stubName(llvm::StringRef function) { return function.str() + "$stub"; }

/// Gives the module's private variables names by which another compilation of it finds them.
void sharePrivateVariables(llvm::Module& module, ModuleId id) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.hasLocalLinkage() || variable.isConstant()) continue;
    variable.setName(variable.getName() + "$" + llvm::Twine(id));
    variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
}

void makeStrong(llvm::GlobalValue& definition) {
  definition.setLinkage(llvm::GlobalValue::ExternalLinkage);
  definition.setDSOLocal(true);
}

/// Whether a pointer into the module's own code or data might outlive a call to it.
bool mayLeakAddress(const llvm::Module& module) {
  const auto hasAddressTaken = [](const llvm::Function& function) {
    return !function.isDeclaration() && function.hasAddressTaken();
  };
  return llvm::any_of(module, hasAddressTaken) ||
         llvm::any_of(module.globals(), std::mem_fn(&llvm::GlobalVariable::hasInitializer));
}

void dropUnwindTables(llvm::Module& module) {
  for (llvm::Function& function : module) {
    function.setUWTableKind(llvm::UWTableKind::None);
    function.setDoesNotThrow();
  }
}

} // namespace

LiveProgram::LiveProgram(std::unique_ptr<Jit> jit, const Request& request, const Compilation& compilation,
                         Exits exits)
    : jit_(std::move(jit)), request_(request), compilation_(compilation), exits_(exits) {}

LiveProgram::~LiveProgram() = default;

llvm::Expected<LiveProgram::Loaded> LiveProgram::load(llvm::Module& module, ModuleId id) {
  ++loadCount_;
  sharePrivateVariables(module, id);
  llvm::Expected<Additions> additions = bindSymbols(module);
  if (!additions) return additions.takeError();
  Loaded loaded;
  if (additions->functions.empty() && additions->variables.empty() && !additions->hasAction) return loaded;

  // Optimising what runs straight through, once, would take far longer than it saves.
  const bool mayRunLong = !additions->functions.empty() || hasLoop(module);
  const OptimizationLevel level = mayRunLong ? request_.code.optimization : OptimizationLevel::O0;
  {
    const StageTimer timed(compilation_.times, "optimize");
    keepFaults(module, exits_);
    optimize(module, generatorFor(level));
    addPolls(module, exits_);
  }
  if (additions->functions.empty() && additions->variables.empty()) {
    if (llvm::Error error = literals_.takeLiterals(module)) return error;
    loaded.isTemporary = !mayLeakAddress(module);
    if (loaded.isTemporary) dropUnwindTables(module);
  }
  if (llvm::Error error = link(module, generatorFor(level))) return error;
  if (compilation_.diagnostics.hasErrors()) return Loaded{};
  if (llvm::Error error = publish(*additions, loaded)) return error;
  return loaded;
}

void LiveProgram::run(const Loaded& loaded) {
  jit_->start(1, arguments_);
  if (loaded.action) loaded.action();
}

llvm::Error LiveProgram::release(const Loaded& loaded) {
  return loaded.isTemporary ? jit_->removeLast() : llvm::Error::success();
}

llvm::Expected<LiveProgram::Additions> LiveProgram::bindSymbols(llvm::Module& module) {
  Additions additions;
  for (llvm::GlobalValue* global : globalsOf(module)) {
    if (global->hasLocalLinkage() || global->getName().starts_with("llvm.")) continue;
    if (global->getName() == Dialogue::ActionName) {
      additions.hasAction = true;
      global->setName(bodyName(Dialogue::ActionName));
    } else if (!isFunction(*global)) {
      bindVariable(*global, additions);
    } else if (isSharedDefinition(*global)) {
      additions.functions.push_back(global->getName().str());
      if (llvm::Error error = bindDefinedFunction(*global)) return error;
    } else if (llvm::Error error = bindDeclaredFunction(*global)) {
      return error;
    }
  }
  removeUnused(module);
  return additions;
}

void LiveProgram::bindVariable(llvm::GlobalValue& variable, Additions& additions) {
  const bool exists = variables_.contains(variable.getName());
  const bool isDefinition = isSharedDefinition(variable);
  if (isDefinition && !exists) additions.variables.push_back(variable.getName().str());
  if (isDefinition || exists) variable.setName(variable.getName() + "$data");
  if (!isDefinition) return;
  if (exists)
    withdrawDefinition(variable);
  else
    makeStrong(variable);
}

llvm::Error LiveProgram::bindDefinedFunction(llvm::GlobalValue& function) {
  divertUses(function, stubName(function.getName()), [&](const llvm::Use& use) {
    return callThrough(use) && callThrough(use)->getFunction() == &function;
  });
  if (llvm::Error error = stubFor(function.getName()).takeError()) return error;
  function.setName(bodyName(function.getName()));
  makeStrong(function);
  return llvm::Error::success();
}

llvm::Error LiveProgram::bindDeclaredFunction(llvm::GlobalValue& function) {
  const llvm::StringRef name = function.getName();
  llvm::Expected<Binding&> binding = stubFor(name);
  if (!binding) return binding.takeError();
  // A weak reference to nothing is a null pointer.
  if (function.hasExternalWeakLinkage() && *binding != Binding::Definition) return llvm::Error::success();

  if (*binding == Binding::Nowhere) {
    void* target = nullptr;
    if (llvm::Error error = jit_->find(name).moveInto(target)) return error;
    const Binding found = target ? Binding::Library : Binding::Placeholder;
    if (!target)
      if (llvm::Error error = makePlaceholder(function).moveInto(target)) return error;
    jit_->redirect(stubName(name), target);
    *binding = found;
  }
  divertUses(function, stubName(name),
             [&](const llvm::Use& use) { return *binding == Binding::Library && callThrough(use); });
  return llvm::Error::success();
}

llvm::Expected<LiveProgram::Binding&> LiveProgram::stubFor(llvm::StringRef function) {
  if (!functions_.contains(function))
    if (llvm::Error error = jit_->addStub(stubName(function))) return error;
  return functions_[function];
}

/// A body that only tells the host which function is missing.
llvm::Expected<void*> LiveProgram::makePlaceholder(const llvm::GlobalValue& function) {
  llvm::LLVMContext& context = function.getContext();
  const std::unique_ptr<llvm::Module> module = ir::makeModule(context, "<placeholder>", compilation_);
  const std::string name = function.getName().str() + "$missing";
  llvm::IRBuilder<> builder(context);
  auto* type = llvm::FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), /*isVarArg=*/false);
  llvm::Function* body = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, name, *module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", body));
  builder.CreateCall(type, fixedAddress(context, reinterpret_cast<const void*>(exits_.missingFunction)),
                     builder.CreateGlobalString(withoutNumber(function.getName())));
  builder.CreateUnreachable();
  if (llvm::Error error = link(*module, generatorFor(OptimizationLevel::O0))) return error;
  return jit_->find(name);
}

llvm::Error LiveProgram::link(llvm::Module& module, CodeGenerator& generator) {
  llvm::SmallString<0> object;
  {
    const StageTimer timed(compilation_.times, "emit");
    llvm::raw_svector_ostream out(object);
    generator.emit(module, MachineCode::Object, out);
  }
  if (compilation_.diagnostics.hasErrors()) return llvm::Error::success();
  const StageTimer timed(compilation_.times, "link");
  return jit_->extend(object);
}

llvm::Error LiveProgram::publish(const Additions& additions, Loaded& loaded) {
  variables_.insert_range(additions.variables);
  void* body = nullptr;
  for (const std::string& function : additions.functions) {
    if (llvm::Error error = jit_->find(bodyName(function)).moveInto(body)) return error;
    jit_->redirect(stubName(function), body);
    if (std::exchange(functions_[function], Binding::Definition) == Binding::Library)
      loaded.replacedInLibraries.push_back(function);
  }
  if (!additions.hasAction) return llvm::Error::success();
  if (llvm::Error error = jit_->find(bodyName(Dialogue::ActionName)).moveInto(body)) return error;
  loaded.action = reinterpret_cast<void (*)()>(body);
  return llvm::Error::success();
}

CodeGenerator& LiveProgram::generatorFor(OptimizationLevel level) {
  CodeOptions code = request_.code;
  code.optimization = level;
  return generators_.try_emplace(level, compilation_.target, code, request_.emit).first->second;
}

std::string LiveProgram::bodyName(llvm::StringRef function) const {
  return function.str() + "$" + std::to_string(loadCount_);
}

} // namespace trefoil::prompt
