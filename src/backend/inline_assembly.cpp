#include "backend/inline_assembly.h"

#include <llvm/ADT/StringExtras.h>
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
