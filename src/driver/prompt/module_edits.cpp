#include "driver/prompt/module_edits.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>

namespace trefoil::prompt {
namespace {

llvm::GlobalValue* declareLike(llvm::GlobalValue& global, const llvm::Twine& name) {
  llvm::Module& module = *global.getParent();
  constexpr auto External = llvm::GlobalValue::ExternalLinkage;
  if (auto* type = llvm::dyn_cast<llvm::FunctionType>(global.getValueType())) {
    llvm::Function* declaration = llvm::Function::Create(type, External, name, module);
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&global)) {
      declaration->setCallingConv(function->getCallingConv());
      declaration->setAttributes(function->getAttributes());
    }
    return declaration;
  }
  auto* declaration = new llvm::GlobalVariable(module, global.getValueType(), /*isConstant=*/false, External,
                                               nullptr, name, nullptr, global.getThreadLocalMode());
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global))
    declaration->setAlignment(variable->getAlign());
  return declaration;
}

} // namespace

bool isSharedDefinition(const llvm::GlobalValue& global) {
  return !global.isDeclarationForLinker() && !global.hasLocalLinkage() && !global.hasAppendingLinkage();
}

llvm::SmallVector<llvm::GlobalValue*> globalsOf(llvm::Module& module) {
  return llvm::to_vector(llvm::make_pointer_range(module.global_values()));
}

llvm::GlobalValue& divertUses(llvm::GlobalValue& global, const llvm::Twine& name,
                              llvm::function_ref<bool(const llvm::Use&)> staysDirect) {
  llvm::GlobalValue* declaration = declareLike(global, name);
  global.replaceUsesWithIf(declaration, [&](const llvm::Use& use) {
    return !llvm::isa<llvm::GlobalAlias>(use.getUser()) && !(staysDirect && staysDirect(use));
  });
  return *declaration;
}

void withdrawDefinition(llvm::GlobalValue& global) {
  divertUses(global, "").takeName(&global);
  global.setLinkage(llvm::GlobalValue::InternalLinkage);
}

void removeUnused(llvm::Module& module) {
  llvm::ModuleAnalysisManager noAnalyses;
  llvm::GlobalDCEPass().run(module, noAnalyses);
}

void removeConstructors(llvm::Module& module) {
  for (const llvm::StringRef name : {"llvm.global_ctors", "llvm.global_dtors"})
    if (llvm::GlobalVariable* list = module.getNamedGlobal(name)) list->eraseFromParent();
}

} // namespace trefoil::prompt
