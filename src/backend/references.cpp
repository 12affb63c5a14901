#include "backend/references.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>

namespace trefoil {

void forEachUser(const llvm::Value& used,
                 llvm::function_ref<void(const llvm::GlobalValue& user, const llvm::Use& use)> visit) {
  llvm::SmallVector<const llvm::Value*, 8> pending{&used};
  llvm::SmallPtrSet<const llvm::Value*, 8> seen;
  while (!pending.empty())
    for (const llvm::Use& use : pending.pop_back_val()->uses()) {
      const llvm::User* user = use.getUser();
      if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user))
        visit(*instruction->getFunction(), use);
      else if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(user))
        visit(*global, use);
      else if (seen.insert(user).second)
        pending.push_back(user);
    }
}

void forEachInseparablePair(
    const llvm::Module& module,
    llvm::function_ref<void(const llvm::GlobalValue&, const llvm::GlobalValue&)> visit) {
  for (const llvm::GlobalAlias& alias : module.aliases())
    if (const llvm::GlobalObject* original = alias.getAliaseeObject()) visit(alias, *original);
  for (const llvm::GlobalIFunc& choice : module.ifuncs())
    if (const llvm::Function* resolver = choice.getResolverFunction()) visit(choice, *resolver);
  for (const llvm::Function& function : module)
    for (const llvm::BasicBlock& block : function)
      if (const llvm::BlockAddress* label = llvm::BlockAddress::lookup(&block))
        forEachUser(*label, [&](const llvm::GlobalValue& user, const llvm::Use&) { visit(function, user); });
}

const llvm::CallBase* callThrough(const llvm::Use& use) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
  return call && call->isCallee(&use) ? call : nullptr;
}

llvm::StringRef withoutNumber(llvm::StringRef symbol) {
  const auto [stem, number] = symbol.rsplit('.');
  return !number.empty() && llvm::all_of(number, llvm::isDigit) ? stem : symbol;
}

} // namespace trefoil
