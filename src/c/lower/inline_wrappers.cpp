#include "c/lower/inline_wrappers.h"

#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace trefoil::c {
namespace {

bool refersToItself(const llvm::Function& function) {
  return llvm::any_of(function.users(), [&](const llvm::User* user) {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
    return instruction && instruction->getFunction() == &function;
  });
}

void callThroughCopy(llvm::Function& function) {
  llvm::ValueToValueMapTy unused;
  llvm::Function* copy = llvm::CloneFunction(&function, unused);
  copy->setName(function.getName() + ".inline");
  copy->setLinkage(llvm::GlobalValue::InternalLinkage);
  function.replaceUsesWithIf(copy, [&](const llvm::Use& use) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    return call && call->isCallee(&use) && call->getFunction() != copy;
  });
}

} // namespace

void separateInlineWrappers(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.hasAvailableExternallyLinkage() || !refersToItself(function)) continue;
    if (function.hasFnAttribute(llvm::Attribute::AlwaysInline)) callThroughCopy(function);
    function.deleteBody();
  }
}

} // namespace trefoil::c
