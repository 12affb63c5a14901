#include "ir/module_setup.h"

#include <llvm/IR/Module.h>

namespace trefoil::ir {

std::unique_ptr<llvm::Module> makeModule(llvm::LLVMContext& context, llvm::StringRef sourcePath,
                                         const Compilation& compilation) {
  auto module = std::make_unique<llvm::Module>(sourcePath, context);
  module->setTargetTriple(compilation.target.triple);
  module->setDataLayout(compilation.target.triple.computeDataLayout());
  const CodeOptions& code = compilation.code;
  if (code.relocation != Relocation::Static) module->setPICLevel(llvm::PICLevel::BigPIC);
  if (code.relocation == Relocation::PositionIndependent) module->setPIELevel(llvm::PIELevel::Large);
  module->setUwtable(llvm::UWTableKind::Async);
  if (code.framePointers) module->setFramePointer(llvm::FramePointerKind::All);
  return module;
}

llvm::AttributeSet definitionAttributes(llvm::LLVMContext& context, const Compilation& compilation) {
  llvm::AttrBuilder attributes(context);
  attributes.addAttribute(llvm::Attribute::NoUnwind).addUWTableAttr(llvm::UWTableKind::Async);
  if (!compilation.target.cpu.empty()) attributes.addAttribute("target-cpu", compilation.target.cpu);
  if (!compilation.target.tuneCpu.empty()) attributes.addAttribute("tune-cpu", compilation.target.tuneCpu);
  // No function passes vectors, so the code generator may keep to the width that the processor prefers.
  attributes.addAttribute("min-legal-vector-width", "0");
  if (compilation.code.framePointers)
    attributes.addAttribute("frame-pointer", "all");
  else if (compilation.target.triple.isAArch64()) // Its ABIs on macOS and Windows demand a chain of frames.
    attributes.addAttribute("frame-pointer", "non-leaf");
  if (compilation.code.optimization == OptimizationLevel::Os)
    attributes.addAttribute(llvm::Attribute::OptimizeForSize);
  return llvm::AttributeSet::get(context, attributes);
}

void setLocality(llvm::GlobalValue& symbol, bool isDefinition, Relocation relocation) {
  const bool isInExecutable = relocation != Relocation::SharedLibrary && isDefinition;
  // Without position independence the linker copies or stubs what comes from a library.
  const bool isCopiedIn =
      relocation == Relocation::Static && !symbol.isThreadLocal() && !symbol.hasExternalWeakLinkage();
  symbol.setDSOLocal(symbol.isImplicitDSOLocal() || isInExecutable || isCopiedIn);
}

} // namespace trefoil::ir
