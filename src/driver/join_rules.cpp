#include "driver/join_rules.h"

#include "backend/inline_assembly.h"
#include "backend/optimize.h"
#include "ir/alias_root.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

namespace trefoil {
namespace {

using llvm::GlobalValue;

/// LLVM assumes things of a function with such a name, and may make calls of it that the source did not have.
bool hasLibraryName(const GlobalValue& global, const llvm::TargetLibraryInfoImpl& library) {
  llvm::LibFunc known{};
  return library.getLibFunc(global.getName(), known);
}

bool areAlike(const GlobalValue& one, const GlobalValue& other) {
  const auto outline = [](const GlobalValue& global) {
    const auto* function = llvm::dyn_cast<llvm::Function>(&global);
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
    return std::tuple(global.getLinkage(), global.getVisibility(), global.getThreadLocalMode(),
                      global.getValueType(), function ? function->getAttributes() : llvm::AttributeList(),
                      variable && variable->isConstant(),
                      variable ? variable->getAlign() : llvm::MaybeAlign());
  };
  return outline(one) == outline(other);
}

} // namespace

bool canBeJoined(llvm::Module& module) {
  // Joining renames static symbols, which assembly may use by name.
  if (module.getModuleFlag(PreoptimizedFlag) || !module.getModuleInlineAsm().empty() ||
      module.getNamedGlobal("llvm.compiler.used") || module.getNamedGlobal("llvm.used") ||
      assemblyDeclaresNames(module) || assemblyNamesStatics(module))
    return false;
  // An alias would follow a weak definition to whatever replaces it.
  if (llvm::any_of(module.aliases(), [](const llvm::GlobalAlias& alias) {
        return !alias.getAliaseeObject() || alias.getAliaseeObject()->isInterposable();
      }))
    return false;
  // The C library calls a program's own `malloc`, which LLVM believes that `strdup` cannot do.
  const llvm::TargetLibraryInfoImpl library(module.getTargetTriple());
  return llvm::none_of(module, [&](const llvm::Function& function) {
    return !function.isDeclarationForLinker() && !function.hasLocalLinkage() &&
           hasLibraryName(function, library);
  });
}

void isolate(llvm::Module& module, size_t number) {
  const llvm::TargetLibraryInfoImpl library(module.getTargetTriple());
  // The names of libgcc's helpers begin with two underscores.
  for (GlobalValue& global : module.global_values())
    if (global.hasLocalLinkage() && (hasLibraryName(global, library) || global.getName().starts_with("__")))
      global.setName(global.getName() + ".static");

  // Files often disagree on the type of an object, and get away with it. Types of different roots may alias.
  llvm::LLVMContext& context = module.getContext();
  llvm::MDBuilder(context)
      .createTBAARoot(ir::AliasRootName)
      ->replaceOperandWith(0, llvm::MDString::get(context, (ir::AliasRootName + llvm::Twine(number)).str()));
}

bool agreeOnDeclarations(llvm::ArrayRef<std::unique_ptr<llvm::Module>> modules) {
  llvm::StringSet<> defined;
  for (const auto& module : modules)
    for (const GlobalValue& global : module->global_values())
      if (!global.isDeclarationForLinker() && !global.hasLocalLinkage()) defined.insert(global.getName());
  llvm::StringMap<const GlobalValue*> declared;
  for (const auto& module : modules)
    for (const GlobalValue& global : module->global_values())
      if (global.isDeclarationForLinker() && !defined.contains(global.getName()) &&
          !areAlike(global, *declared.try_emplace(global.getName(), &global).first->second))
        return false;
  return true;
}

} // namespace trefoil
