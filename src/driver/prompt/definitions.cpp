#include "driver/prompt/definitions.h"

#include "backend/extraction.h"
#include "driver/prompt/module_edits.h"
#include "ir/dialogue.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace trefoil::prompt {
namespace {

void keepOnly(llvm::Module& module, llvm::function_ref<bool(llvm::StringRef)> isWanted) {
  for (llvm::GlobalValue* global : globalsOf(module))
    if (isSharedDefinition(*global) && !isWanted(global->getName())) withdrawDefinition(*global);
  const auto unlessWithdrawn = [](llvm::Constant* entry) {
    const auto* function = llvm::dyn_cast<llvm::Function>(entry->getAggregateElement(1U));
    return function && function->isDeclaration() ? nullptr : entry;
  };
  llvm::transformGlobalCtors(module, unlessWithdrawn);
  llvm::transformGlobalDtors(module, unlessWithdrawn);
  removeUnused(module);
}

} // namespace

Definitions::Snapshot Definitions::snapshotOf(const llvm::Module& module) {
  Snapshot snapshot;
  for (const llvm::GlobalValue& global : module.global_values())
    if (isSharedDefinition(global) && global.getName() != Dialogue::ActionName)
      snapshot.symbols.push_back(global.getName().str());
  if (snapshot.symbols.empty()) return snapshot;
  writeBitcode(module, snapshot.bitcode);
  return snapshot;
}

void Definitions::add(ModuleId id, const Snapshot& snapshot) {
  if (snapshot.symbols.empty()) return;
  modules_[id] = {std::string(snapshot.bitcode), snapshot.symbols.size()};
  for (const std::string& symbol : snapshot.symbols) {
    const auto [entry, isNew] = latest_.try_emplace(symbol, id);
    if (isNew) continue;
    const auto replaced = modules_.find(std::exchange(entry->second, id));
    if (--replaced->second.latestCount == 0) modules_.erase(replaced);
  }
}

std::vector<ModuleId> Definitions::modulesThatMayUse(llvm::StringRef symbol) const {
  std::vector<ModuleId> found;
  // Bitcode has the names of symbols as plain text.
  for (const auto& [id, stored] : modules_)
    if (llvm::StringRef(stored.bitcode).contains(symbol)) found.push_back(id);
  return found;
}

std::unique_ptr<llvm::Module> Definitions::read(ModuleId id, llvm::LLVMContext& context) const {
  std::unique_ptr<llvm::Module> module =
      llvm::cantFail(llvm::parseBitcodeFile({modules_.at(id).bitcode, "<prompt>"}, context));
  keepOnly(*module, [&](llvm::StringRef symbol) { return contains(symbol) && latest_.at(symbol) == id; });
  return module;
}

std::unique_ptr<llvm::Module> Definitions::extract(llvm::StringRef symbol, llvm::LLVMContext& context) const {
  std::unique_ptr<llvm::Module> module = read(latest_.at(symbol), context);
  removeConstructors(*module);
  keepOnly(*module, [&](llvm::StringRef other) { return other == symbol; });
  return module;
}

void Definitions::linkAllInto(llvm::Module& module) const {
  llvm::Linker linker(module);
  for (const auto& [id, stored] : modules_)
    if (linker.linkInModule(read(id, module.getContext()))) return;
}

} // namespace trefoil::prompt
