#include "backend/references.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Support/Regex.h>

namespace trefoil {
namespace {

bool hasAssembly(const llvm::Module& module, llvm::function_ref<bool(llvm::StringRef)> isSought) {
  for (const llvm::Function& function : module)
    for (const llvm::Instruction& instruction : llvm::instructions(function))
      if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
          call && call->isInlineAsm() &&
          isSought(llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString()))
        return true;
  return isSought(module.getModuleInlineAsm());
}

} // namespace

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

bool assemblyReadsFiles(const llvm::Module& module) {
  return hasAssembly(module, [](llvm::StringRef text) {
    return text.contains_insensitive(".incbin") || text.contains_insensitive(".include");
  });
}

bool assemblyDeclaresNames(const llvm::Module& module) {
  // A statement that is a label, an assignment, or a directive about a name. Numbered labels and those made
  // unique by `%=` cannot be used from elsewhere.
  const llvm::Regex declaration("(^|[\n;:])[[:space:]]*([a-z_.][a-z0-9_.]*[[:blank:]]*[:=]|"
                                "\\.(set|equ|eqv|macro|include|symver|weak|globa?l|local|hidden|protected|"
                                "internal|l?comm))",
                                llvm::Regex::IgnoreCase);
  return hasAssembly(module, [&](llvm::StringRef text) { return declaration.match(text); });
}

bool assemblyNamesStatics(const llvm::Module& module) {
  const auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.' || !llvm::isASCII(c); };
  return hasAssembly(module, [&](llvm::StringRef text) {
    while (!(text = text.drop_until(isInName)).empty()) {
      const llvm::StringRef word = text.take_while(isInName);
      if (const llvm::GlobalValue* named = module.getNamedValue(word); named && named->hasLocalLinkage())
        return true;
      text = text.drop_front(word.size());
    }
    return false;
  });
}

} // namespace trefoil
