#include "driver/prompt/inspection.h"

#include "backend/optimize.h"
#include "backend/references.h"
#include "driver/prompt/messages.h"
#include "driver/prompt/module_edits.h"
#include "ir/module_setup.h"

#include <llvm/Analysis/TargetLibraryInfo.h>

namespace trefoil::prompt {
namespace {

/// Leaves out the module's header, its declarations, its attribute groups and its metadata.
void printDefinitions(const llvm::Module& module, llvm::raw_ostream& out) {
  for (const llvm::GlobalVariable& variable : module.globals())
    if (!variable.isDeclarationForLinker() && !variable.hasAppendingLinkage()) out << variable << '\n';
  for (const llvm::GlobalAlias& alias : module.aliases()) out << alias;
  for (const llvm::Function& function : module)
    if (!function.isDeclarationForLinker()) out << function;
}

} // namespace

void Inspector::print(llvm::Module& module, View view, llvm::raw_ostream& out) {
  if (llvm::none_of(module.global_values(), isSharedDefinition)) return;
  llvm::SmallString<0> assembly;
  if (view == View::Ir)
    restoreNames(module);
  else
    compile(module, view == View::Assembly ? std::optional(MachineCode::Assembly) : std::nullopt, assembly);
  if (view == View::Assembly)
    out << assembly;
  else
    printDefinitions(module, out);
}

llvm::SmallString<0> Inspector::makeObject(llvm::LLVMContext& context) {
  const std::unique_ptr<llvm::Module> module = ir::makeModule(context, "<prompt>", compilation_);
  definitions_.linkAllInto(*module);
  for (llvm::GlobalVariable& variable : module->globals()) {
    if (!variable.isExternallyInitialized()) continue;
    if (const llvm::StringRef name = withoutNumber(variable.getName());
        dialogue_.symbolOf(name) == variable.getName())
      compilation_.diagnostics.report({}, msg::SavedAsZero, name);
  }
  llvm::SmallString<0> object;
  if (!compilation_.diagnostics.hasErrors()) compile(*module, MachineCode::Object, object);
  return object;
}

/// Of the symbols that one name has had, the latest gets the name and the others become private.
void Inspector::restoreNames(llvm::Module& module) {
  llvm::SmallVector<std::pair<llvm::GlobalValue*, std::string>> latest;
  for (llvm::GlobalValue& global : module.global_values()) {
    if (global.hasLocalLinkage() || global.getName().starts_with("llvm.")) continue;
    const std::string name = withoutNumber(global.getName()).str();
    if (name != global.getName() && dialogue_.symbolOf(name) == global.getName())
      latest.emplace_back(&global, name);
    else if (name != global.getName() && isSharedDefinition(global))
      global.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  for (const auto& [global, name] : latest) {
    if (llvm::GlobalValue* first = module.getNamedValue(name)) {
      if (first->isDeclarationForLinker()) continue;
      first->setLinkage(llvm::GlobalValue::InternalLinkage);
      first->setName(name + ".0");
    }
    global->setName(name);
  }
}

/// Keeps LLVM from taking the user's functions for the library's of the same name.
void Inspector::hideLibraryKnowledge(llvm::Module& module) const {
  const llvm::TargetLibraryInfoImpl library(module.getTargetTriple());
  for (llvm::Function& own : module) {
    llvm::LibFunc known{};
    if ((own.isDeclarationForLinker() && !definitions_.contains(own.getName())) ||
        !library.getLibFunc(own.getName(), known))
      continue;
    if (own.hasAvailableExternallyLinkage()) own.deleteBody();
    own.addFnAttr(llvm::Attribute::NoBuiltin);
    for (llvm::Function& caller : module)
      if (!caller.isDeclaration()) caller.addFnAttr("no-builtin-" + own.getName().str());
  }
}

void Inspector::compile(llvm::Module& module, std::optional<MachineCode> form,
                        llvm::SmallVectorImpl<char>& result) {
  restoreNames(module);
  removeUnused(module);
  hideLibraryKnowledge(module);
  // As in an executable, so that the code reads as that of `trefoil show` does.
  if (form != MachineCode::Object)
    for (llvm::GlobalValue& global : module.global_values())
      if (isSharedDefinition(global)) global.setDSOLocal(true);
  CodeGenerator generator(compilation_.target, compilation_.code, {});
  optimize(module, generator);
  llvm::raw_svector_ostream out(result);
  if (form) generator.emit(module, *form, out);
}

} // namespace trefoil::prompt
