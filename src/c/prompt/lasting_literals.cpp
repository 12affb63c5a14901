#include "c/prompt/lasting_literals.h"

#include "c/lower/locals.h"

#include <llvm/Analysis/CaptureTracking.h>

namespace trefoil::c {

void makeLiteralsLast(llvm::Function& action) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(action.getEntryBlock())) {
    auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (!slot || !slot->getName().starts_with(LiteralSlotName) ||
        !llvm::PointerMayBeCaptured(slot, /*ReturnCaptures=*/true))
      continue;
    llvm::Type* type = slot->getAllocatedType();
    auto* variable = new llvm::GlobalVariable(*action.getParent(), type, /*isConstant=*/false,
                                              llvm::GlobalValue::InternalLinkage,
                                              llvm::Constant::getNullValue(type), LiteralSlotName);
    variable->setAlignment(slot->getAlign());
    slot->replaceAllUsesWith(variable);
    slot->eraseFromParent();
  }
}

} // namespace trefoil::c
