#include "backend/emit.h"

#include "backend/baseline/baseline.h"
#include "backend/call_sections.h"
#include "backend/extraction.h"
#include "backend/huge_functions.h"
#include "backend/parts/debug_lists.h"
#include "backend/registry.h"
#include "backend/startup.h"
#include "support/observer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCStreamer.h>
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

/// Does what TargetMachine::addPassesToEmitFile does, but returns the pass that writes the file.
llvm::AsmPrinter& addCodeGenerator(llvm::legacy::PassManager& passes, llvm::TargetMachine& machine,
                                   llvm::CodeGenFileType type, llvm::raw_pwrite_stream& out) {
  // Without it LLVM knows of no memcpy, and copies a byte at a time.
  passes.add(new llvm::RuntimeLibraryInfoWrapper(machine.getTargetTriple()));
  llvm::TargetPassConfig* config = machine.createPassConfig(passes);
  config->setDisableVerify(true);
  passes.add(config);
  auto* information = new llvm::MachineModuleInfoWrapperPass(&machine);
  passes.add(information);
  if (config->addISelPasses()) llvm::reportFatalInternalError("the target cannot select instructions");
  config->addMachinePasses();
  config->setInitialized();

  auto streamer = machine.createMCStreamer(out, nullptr, type, information->getMMI().getContext());
  if (!streamer) llvm::reportFatalInternalError(streamer.takeError());
  llvm::AsmPrinter* printer = machine.getTarget().createAsmPrinter(machine, std::move(*streamer));
  passes.add(printer);
  passes.add(llvm::createFreeMachineFunctionPass());
  return *printer;
}

} // namespace

bool usesBaseline(const Target& target, const CodeOptions& code, const EmitOptions& options) {
  const llvm::Triple& triple = target.triple;
  return options.allowsBaseline && !code.isOptimizing() && triple.getArch() == llvm::Triple::x86_64 &&
         triple.isOSLinux() && triple.isOSBinFormatELF() && !triple.isX32() && !triple.isAndroid();
}

void assumeDeclarationsAreFar(llvm::Module& module) {
  for (llvm::GlobalValue& global : module.global_values()) {
    if (!global.isDeclarationForLinker()) continue;
    global.setVisibility(llvm::GlobalValue::DefaultVisibility);
    global.setDSOLocal(false);
  }
}

CodeGenerator::CodeGenerator(const Target& target, const CodeOptions& code, const EmitOptions& options)
    : target_(target), code_(code), options_(options) {}

CodeGenerator::~CodeGenerator() = default;

llvm::TargetMachine& CodeGenerator::machine() {
  const llvm::Triple& triple = target_.triple;
  if (!machine_)
    machine_.reset(registeredTarget(triple).createTargetMachine(
        triple, target_.cpu, llvm::join(target_.features, ","), targetOptionsFor(code_, options_),
        relocationModelFor(triple, code_.relocation), std::nullopt, effortFor(code_.optimization)));
  return *machine_;
}

void CodeGenerator::emit(llvm::Module& module, MachineCode form, llvm::raw_pwrite_stream& out) {
  if (form == MachineCode::Object && usesBaseline(target_, code_, options_)) {
    const auto fallback = [&](llvm::ArrayRef<const llvm::GlobalValue*> rest) {
      return emitLeftovers(module, rest);
    };
    if (baseline::emitObject(module, code_.relocation, options_, fallback, out)) return;
    fallbackCount_ +=
        llvm::count_if(module, [](const llvm::Function& one) { return !one.isDeclarationForLinker(); });
  }
  if (options_.forJit && !options_.isPart) assumeDeclarationsAreFar(module);
  emitWithLlvm(module, form, out);
}

llvm::SmallString<0> CodeGenerator::emitLeftovers(llvm::Module& module,
                                                  llvm::ArrayRef<const llvm::GlobalValue*> definitions) {
  prepareLlvm();
  if (options_.forJit) assumeDeclarationsAreFar(module);
  for (llvm::GlobalValue& global : module.global_values())
    if (!global.hasName()) global.setName("unnamed");
  Selection selection{.takesAssembly = true};
  for (const llvm::GlobalValue* definition : definitions) {
    selection.members.emplace_back(definition, Selection::Role::Shared);
    fallbackCount_ += llvm::isa<llvm::Function>(definition) ? 1 : 0;
  }
  const parts::DebugLists debugLists(module);
  const std::unique_ptr<llvm::Module> rest = extract(module, selection);
  debugLists.lendTo(*rest, /*isCommon=*/false);
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream out(object);
  emitWithLlvm(*rest, MachineCode::Object, out);
  return object;
}

void CodeGenerator::emitWithLlvm(llvm::Module& module, MachineCode form, llvm::raw_pwrite_stream& out) {
  if (code_.isOptimizing() && needsQuickestGenerator(module, options_.isPart)) {
    CodeOptions plain = code_;
    plain.optimization = OptimizationLevel::O0;
    return CodeGenerator(target_, plain, options_).emitWithLlvm(module, form, out);
  }
  cutLongBlocks(module);
  const auto manager = options_.observer ? options_.observer->makeCodeGeneratorPasses()
                                         : std::make_unique<llvm::legacy::PassManager>();
  llvm::legacy::PassManager& passes = *manager;
  passes.add(new llvm::TargetLibraryInfoWrapperPass(module.getTargetTriple()));
  passes.add(llvm::createTargetTransformInfoWrapperPass(machine().getTargetIRAnalysis()));
  const auto type =
      form == MachineCode::Object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile;
  prepareCallSections(module, addCodeGenerator(passes, machine(), type, out));
  passes.run(module);
}

} // namespace trefoil
