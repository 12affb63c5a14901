#include "backend/emit.h"

#include "backend/registry.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

namespace trefoil {
namespace {

llvm::CodeGenOptLevel effortFor(OptimizationLevel level) {
  switch (level) {
  case OptimizationLevel::O0: return llvm::CodeGenOptLevel::None;
  case OptimizationLevel::O1: return llvm::CodeGenOptLevel::Less;
  case OptimizationLevel::O2:
  case OptimizationLevel::Os: return llvm::CodeGenOptLevel::Default;
  case OptimizationLevel::O3: return llvm::CodeGenOptLevel::Aggressive;
  }
  llvm_unreachable("unknown optimisation level");
}

/// WebAssembly has position-independent code only for libraries.
llvm::Reloc::Model relocationModelFor(const llvm::Triple& triple, Relocation relocation) {
  const bool isStatic =
      triple.isWasm() ? relocation != Relocation::SharedLibrary : relocation == Relocation::Static;
  return isStatic ? llvm::Reloc::Static : llvm::Reloc::PIC_;
}

llvm::TargetOptions targetOptionsFor(const CodeOptions& code, const EmitOptions& emit) {
  llvm::TargetOptions options;
  options.UseInitArray = true;
  options.FunctionSections = emit.functionSections;
  options.DataSections = emit.dataSections;
  options.EmulatedTLS = emit.forJit;
  options.DebuggerTuning = llvm::DebuggerKind::GDB;
  options.EmitCallSiteInfo = code.debugInfo && code.isOptimizing();
  options.MCOptions.AsmVerbose = true;
  return options;
}

/// IR made for an executable may assume that what it uses lies within 2 GiB.
void assumeDeclarationsAreFar(llvm::Module& module) {
  for (llvm::GlobalValue& global : module.global_values()) {
    if (!global.isDeclarationForLinker()) continue;
    global.setVisibility(llvm::GlobalValue::DefaultVisibility);
    global.setDSOLocal(false);
  }
}

} // namespace

CodeGenerator::CodeGenerator(const Target& target, const CodeOptions& code, const EmitOptions& options)
    : machine_(registeredTarget(target.triple)
                   .createTargetMachine(target.triple, target.cpu, llvm::join(target.features, ","),
                                        targetOptionsFor(code, options),
                                        relocationModelFor(target.triple, code.relocation), std::nullopt,
                                        effortFor(code.optimization))),
      forJit_(options.forJit) {}

CodeGenerator::~CodeGenerator() = default;

void CodeGenerator::emit(llvm::Module& module, MachineCode form, llvm::raw_pwrite_stream& out) {
  if (forJit_) assumeDeclarationsAreFar(module);
  llvm::legacy::PassManager passes;
  passes.add(new llvm::TargetLibraryInfoWrapperPass(module.getTargetTriple()));
  passes.add(llvm::createTargetTransformInfoWrapperPass(machine_->getTargetIRAnalysis()));
  const auto type =
      form == MachineCode::Object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile;
  if (machine_->addPassesToEmitFile(passes, out, nullptr, type, /*DisableVerify=*/true))
    llvm::reportFatalInternalError("the target cannot write this kind of file");
  passes.run(module);
}

} // namespace trefoil
