#include "ir/module_setup.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace trefoil::ir {
namespace {

using llvm::Attribute;

llvm::UWTableKind unwindTablesOf(const CodeOptions& code) {
  using enum Conventions::UnwindTables;
  if (code.conventions.unwindTables == None) return llvm::UWTableKind::None;
  return code.conventions.unwindTables == AtCalls ? llvm::UWTableKind::Sync : llvm::UWTableKind::Async;
}

/// From these come the notes that tell the loader what the object is fit for.
void addHardeningFlags(llvm::Module& module, const Hardening& hardening) {
  const auto addIf = [&](bool isOn, llvm::StringRef name, uint32_t value) {
    if (isOn) module.addModuleFlag(llvm::Module::Min, name, value);
  };
  if (hardening.probesStack)
    module.addModuleFlag(llvm::Module::Override, "probe-stack",
                         llvm::MDString::get(module.getContext(), "inline-asm"));
  if (!module.getTargetTriple().isAArch64()) {
    addIf(hardening.marksBranchTargets, "cf-protection-branch", 1);
    return addIf(hardening.allowsShadowStack, "cf-protection-return", 1);
  }
  // 2 says that each function has the attribute too.
  addIf(hardening.marksBranchTargets, "branch-target-enforcement", 2);
  addIf(hardening.allowsShadowStack, "guarded-control-stack", 2);
  addIf(hardening.signedReturns != Hardening::SignedReturns::None, "sign-return-address", 2);
  addIf(hardening.signedReturns == Hardening::SignedReturns::All, "sign-return-address-all", 2);
  addIf(hardening.signsWithKeyB, "sign-return-address-with-bkey", 2);
}

void addHardening(llvm::AttrBuilder& attributes, const Hardening& hardening, const llvm::Triple& triple) {
  using enum Hardening::StackProtector;
  if (const Hardening::StackProtector level = hardening.stackProtector; level != None)
    attributes
        .addAttribute(level == Basic    ? Attribute::StackProtect
                      : level == Strong ? Attribute::StackProtectStrong
                                        : Attribute::StackProtectReq)
        .addAttribute("stack-protector-buffer-size", std::to_string(hardening.protectedBufferSize));
  if (hardening.probesStack) attributes.addAttribute("probe-stack", "inline-asm");
  if (!hardening.zeroedRegisters.empty())
    attributes.addAttribute("zero-call-used-regs", hardening.zeroedRegisters);
  if (!triple.isAArch64()) return;
  if (hardening.marksBranchTargets) attributes.addAttribute("branch-target-enforcement");
  if (hardening.allowsShadowStack) attributes.addAttribute("guarded-control-stack");
  if (hardening.signedReturns != Hardening::SignedReturns::None)
    attributes
        .addAttribute("sign-return-address",
                      hardening.signedReturns == Hardening::SignedReturns::All ? "all" : "non-leaf")
        .addAttribute("sign-return-address-key", hardening.signsWithKeyB ? "b_key" : "a_key");
}

void addConventions(llvm::AttrBuilder& attributes, const CodeOptions& code, const llvm::Triple& triple) {
  const Conventions& conventions = code.conventions;
  attributes.addAttribute(Attribute::NoUnwind).addUWTableAttr(unwindTablesOf(code));
  if (!conventions.usesRedZone) attributes.addAttribute(Attribute::NoRedZone);
  if (conventions.realignsStack) attributes.addAttribute("stackrealign");
  // AArch64's ABIs on macOS and Windows demand a chain of frames.
  if (code.framePointers || triple.isAArch64())
    attributes.addAttribute("frame-pointer",
                            code.framePointers && !conventions.omitsLeafFramePointers ? "all" : "non-leaf");
}

void applyTuning(llvm::Function& function, const Tuning& tuning) {
  if (!tuning.makesTailCalls) function.addFnAttr("disable-tail-calls", "true");
  if (!tuning.makesJumpTables) function.addFnAttr("no-jump-tables", "true");
  if (!tuning.deletesNullChecks) function.addFnAttr(Attribute::NullPointerIsValid);
  if (tuning.functionAlignment && !function.getAlign())
    function.setAlignment(llvm::Align(tuning.functionAlignment));
  using enum Tuning::Inlining;
  const bool mayInline = tuning.inlining == Any || function.hasFnAttribute(Attribute::AlwaysInline) ||
                         (tuning.inlining == OnlyHinted && function.hasFnAttribute(Attribute::InlineHint));
  if (!mayInline) function.addFnAttr(Attribute::NoInline);
}

void relaxFloats(llvm::Function& function, const FloatOptions& floats) {
  llvm::FastMathFlags flags;
  flags.setNoNaNs(floats.isFiniteOnly);
  flags.setNoInfs(floats.isFiniteOnly);
  flags.setNoSignedZeros(!floats.hasSignedZeros);
  flags.setAllowReassoc(floats.reassociates);
  flags.setAllowReciprocal(floats.usesReciprocals);
  flags.setApproxFunc(floats.approximates);
  flags.setAllowContract(floats.contraction == FloatOptions::Contraction::Anywhere);
  if (flags.none() || function.hasFnAttribute(Attribute::StrictFP)) return;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (llvm::isa<llvm::FPMathOperator>(instruction)) instruction.setFastMathFlags(flags);
}

/// Whether all that the C library's function does, besides giving its result, is to set errno.
bool onlySetsErrno(llvm::StringRef name) {
  constexpr llvm::StringRef Names[] = {"acos",  "acosh", "asin", "asinh", "atan",  "atan2",     "atanh",
                                       "cbrt",  "cos",   "cosh", "erf",   "erfc",  "exp",       "exp2",
                                       "expm1", "fdim",  "fma",  "fmod",  "hypot", "ldexp",     "log",
                                       "log10", "log1p", "log2", "logb",  "pow",   "remainder", "scalbn",
                                       "sin",   "sinh",  "sqrt", "tan",   "tanh",  "tgamma"};
  return llvm::is_contained(Names, name) ||
         ((name.ends_with("f") || name.ends_with("l")) && llvm::is_contained(Names, name.drop_back()));
}

/// A signature says that nothing unwinds, wherever it is used.
void letExceptionsPass(llvm::Function& function) {
  if (!function.isIntrinsic() && !function.onlyReadsMemory()) function.removeFnAttr(Attribute::NoUnwind);
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction); call && !call->isInlineAsm())
      call->removeFnAttr(Attribute::NoUnwind);
}

void finishDeclaration(llvm::Function& function, const Compilation& compilation) {
  const CodeOptions& code = compilation.code;
  if (!code.conventions.callsThroughPlt && !function.isIntrinsic() && !function.isImplicitDSOLocal()) {
    function.addFnAttr(Attribute::NonLazyBind);
    function.setDSOLocal(false);
  }
  // LLVM folds a call such as sin(4) whatever its caller's attributes say.
  if (!function.isIntrinsic() && !compilation.source.knowsLibraryFunction(function.getName()))
    function.addFnAttr(Attribute::NoBuiltin);
  if (!code.floats.setsErrno && !code.floats.readsEnvironment && onlySetsErrno(function.getName()) &&
      compilation.source.knowsLibraryFunction(function.getName()))
    function.setDoesNotAccessMemory();
}

} // namespace

std::unique_ptr<llvm::Module> makeModule(llvm::LLVMContext& context, llvm::StringRef sourcePath,
                                         const Compilation& compilation) {
  auto module = std::make_unique<llvm::Module>(sourcePath, context);
  module->setTargetTriple(compilation.target.triple);
  module->setDataLayout(compilation.target.triple.computeDataLayout());
  const CodeOptions& code = compilation.code;
  if (code.relocation != Relocation::Static) module->setPICLevel(llvm::PICLevel::BigPIC);
  if (code.relocation == Relocation::PositionIndependent) module->setPIELevel(llvm::PIELevel::Large);
  if (unwindTablesOf(code) != llvm::UWTableKind::None) module->setUwtable(unwindTablesOf(code));
  if (code.framePointers) module->setFramePointer(llvm::FramePointerKind::All);
  addHardeningFlags(*module, code.hardening);
  return module;
}

llvm::AttributeSet definitionAttributes(llvm::LLVMContext& context, const Compilation& compilation) {
  const CodeOptions& code = compilation.code;
  const Target& target = compilation.target;
  llvm::AttrBuilder attributes(context);
  if (!target.cpu.empty()) attributes.addAttribute("target-cpu", target.cpu);
  if (!target.tuneCpu.empty()) attributes.addAttribute("tune-cpu", target.tuneCpu);
  // Unless a function passes vectors, the code generator may keep to the width that the processor prefers.
  attributes.addAttribute("min-legal-vector-width", "0");
  if (code.optimization == OptimizationLevel::Os) attributes.addAttribute(Attribute::OptimizeForSize);
  if (code.tuning.minimizesSize) attributes.addAttribute(Attribute::MinSize);
  if (code.instrumentation.checksAddresses) attributes.addAttribute(Attribute::SanitizeAddress);
  if (code.instrumentation.countsCalls)
    attributes.addAttribute("instrument-function-entry-inlined",
                            target.triple.isAArch64() ? "\01_mcount" : "mcount");
  addConventions(attributes, code, target.triple);
  addHardening(attributes, code.hardening, target.triple);
  return llvm::AttributeSet::get(context, attributes);
}

void finishModule(llvm::Module& module, const Compilation& compilation) {
  const CodeOptions& code = compilation.code;
  const std::vector<std::string>& unknownFunctions = compilation.source.unknownFunctions;
  if (code.tuning == Tuning() && code.floats == FloatOptions() && code.conventions == Conventions() &&
      unknownFunctions.empty() && compilation.source.libraryKnowledge)
    return;

  if (!code.conventions.callsThroughPlt) module.setRtLibUseGOT();
  if (code.conventions.allowsInterposition) module.setSemanticInterposition(true);
  for (llvm::Function& function : module) {
    if (code.conventions.letsExceptionsPass) letExceptionsPass(function);
    if (function.isDeclarationForLinker()) finishDeclaration(function, compilation);
    if (function.isDeclaration()) continue;
    for (const std::string& name : unknownFunctions) function.addFnAttr("no-builtin-" + name);
    applyTuning(function, code.tuning);
    if (code.isOptimizing()) relaxFloats(function, code.floats);
  }
  using Global = llvm::GlobalValue;
  constexpr Global::ThreadLocalMode Models[] = {Global::GeneralDynamicTLSModel, Global::LocalDynamicTLSModel,
                                                Global::InitialExecTLSModel, Global::LocalExecTLSModel};
  for (llvm::GlobalVariable& variable : module.globals())
    if (variable.getThreadLocalMode() == Global::GeneralDynamicTLSModel)
      variable.setThreadLocalMode(Models[static_cast<size_t>(code.conventions.threadLocals)]);
}

void setLocality(llvm::GlobalValue& symbol, bool isDefinition, Relocation relocation) {
  const bool isInExecutable = relocation != Relocation::SharedLibrary && isDefinition;
  // Without position independence the linker copies or stubs what comes from a library.
  const bool isCopiedIn =
      relocation == Relocation::Static && !symbol.isThreadLocal() && !symbol.hasExternalWeakLinkage();
  symbol.setDSOLocal(symbol.isImplicitDSOLocal() || isInExecutable || isCopiedIn);
}

} // namespace trefoil::ir
