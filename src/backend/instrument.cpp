#include "backend/instrument.h"

#include "backend/analyses.h"
#include "backend/startup.h"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Instrumentation/AddressSanitizer.h>
#include <llvm/Transforms/Instrumentation/GCOVProfiler.h>

namespace trefoil {
namespace {

template <typename Pass> void runPass(Pass pass, llvm::Module& module, llvm::TargetMachine* machine) {
  llvm::PassBuilder builder(machine);
  Analyses analyses(builder);
  pass.run(module, analyses.modules);
}

} // namespace

void addCoverage(llvm::Module& module, const Instrumentation& options) {
  if (!options.hasCoverage()) return;
  prepareLlvm();
  llvm::LLVMContext& context = module.getContext();
  const auto file = [&](const char* extension) {
    return llvm::MDString::get(context, options.coverageStem + extension);
  };
  for (llvm::DICompileUnit* unit : module.debug_compile_units())
    module.getOrInsertNamedMetadata("llvm.gcov")
        ->addOperand(llvm::MDNode::get(context, {file(".gcno"), file(".gcda"), unit}));

  llvm::GCOVOptions settings = llvm::GCOVOptions::getDefault();
  settings.EmitNotes = options.writesNotes;
  settings.EmitData = options.countsArcs;
  settings.Atomic = options.countsAtomically;
  runPass(llvm::GCOVProfilerPass(settings), module, nullptr);
}

void addAddressChecks(llvm::Module& module, llvm::TargetMachine& machine) {
  runPass(llvm::AddressSanitizerPass({.UseAfterScope = true}), module, &machine);
}

} // namespace trefoil
