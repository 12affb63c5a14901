#include "c/lower/inline_wrappers.h"

#include "c/tree/builtins.h"
#include "target/target.h"

#include <llvm/IR/Instructions.h>

namespace trefoil::c {
namespace {

bool refersToItself(const llvm::Function& function) {
  return llvm::any_of(function.users(), [&](const llvm::User* user) {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
    return instruction && instruction->getFunction() == &function;
  });
}

/// LLVM would replace a call to such a name by what it knows of the library, before it inlines the body.
bool isLibraryFunction(const llvm::Function& function) {
  return findBuiltin(BuiltinPrefix.str() + function.getName().str(),
                     {.triple = function.getParent()->getTargetTriple()})
      .has_value();
}

/// Leaves the body, under a private name, to the direct calls from outside it.
void splitFromSymbol(llvm::Function& body) {
  llvm::Function* symbol = llvm::Function::Create(body.getFunctionType(), llvm::GlobalValue::ExternalLinkage,
                                                  "", body.getParent());
  symbol->copyAttributesFrom(&body);
  symbol->takeName(&body);
  body.setName(symbol->getName() + ".inline");
  body.setLinkage(llvm::GlobalValue::InternalLinkage);
  body.replaceUsesWithIf(symbol, [&](const llvm::Use& use) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    return !call || !call->isCallee(&use) || call->getFunction() == &body;
  });
}

} // namespace

void separateInlineWrappers(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.hasAvailableExternallyLinkage()) continue;
    const bool isAlwaysInlined = function.hasFnAttribute(llvm::Attribute::AlwaysInline);
    if (isAlwaysInlined && (refersToItself(function) || isLibraryFunction(function)))
      splitFromSymbol(function);
    else if (refersToItself(function))
      function.deleteBody();
  }
}

} // namespace trefoil::c
