#include "backend/registry.h"

#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

// The bounds of the static constructors that deferred_constructors.ld keeps from running at start-up.
extern "C" void (*const TrefoilDeferredBegin[])();
extern "C" void (*const TrefoilDeferredEnd[])();

namespace trefoil {
namespace {

void runDeferredConstructors() {
  [[maybe_unused]] static const bool Done = [] {
    for (const auto constructor : llvm::ArrayRef(TrefoilDeferredBegin, TrefoilDeferredEnd)) constructor();
    return true;
  }();
}

template <auto... Steps> void runOnce() { [[maybe_unused]] static const bool Done = ((Steps(), ...), true); }

#define TREFOIL_STEPS(name)                                                                                  \
  LLVMInitialize##name##TargetInfo, LLVMInitialize##name##Target, LLVMInitialize##name##TargetMC,            \
      LLVMInitialize##name##AsmPrinter, LLVMInitialize##name##AsmParser

void registerArchitecture(llvm::Triple::ArchType type) {
  switch (type) {
  case llvm::Triple::aarch64: return runOnce<runDeferredConstructors, TREFOIL_STEPS(AArch64)>();
  case llvm::Triple::riscv64: return runOnce<runDeferredConstructors, TREFOIL_STEPS(RISCV)>();
  case llvm::Triple::wasm32: return runOnce<runDeferredConstructors, TREFOIL_STEPS(WebAssembly)>();
  default: return runOnce<TREFOIL_STEPS(X86)>();
  }
}

} // namespace

const llvm::Target& registeredTarget(const llvm::Triple& triple) {
  registerArchitecture(triple.getArch());
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target) llvm::reportFatalInternalError(llvm::StringRef(error));
  return *target;
}

} // namespace trefoil
