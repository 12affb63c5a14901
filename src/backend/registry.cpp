#include "backend/registry.h"

#include "backend/startup.h"

#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

namespace trefoil {
namespace {

template <auto... Steps> void runOnce() { [[maybe_unused]] static const bool Done = ((Steps(), ...), true); }

#define TREFOIL_STEPS(name)                                                                                  \
  LLVMInitialize##name##TargetInfo, LLVMInitialize##name##Target, LLVMInitialize##name##TargetMC,            \
      LLVMInitialize##name##AsmPrinter, LLVMInitialize##name##AsmParser

void registerArchitecture(llvm::Triple::ArchType type) {
  switch (type) {
  case llvm::Triple::aarch64: return runOnce<prepareOtherTargets, TREFOIL_STEPS(AArch64)>();
  case llvm::Triple::riscv64: return runOnce<prepareOtherTargets, TREFOIL_STEPS(RISCV)>();
  case llvm::Triple::wasm32: return runOnce<prepareOtherTargets, TREFOIL_STEPS(WebAssembly)>();
  default: return runOnce<TREFOIL_STEPS(X86)>();
  }
}

} // namespace

const llvm::Target& registeredTarget(const llvm::Triple& triple) {
  prepareLlvm();
  registerArchitecture(triple.getArch());
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target) llvm::reportFatalInternalError(llvm::StringRef(error));
  return *target;
}

} // namespace trefoil
