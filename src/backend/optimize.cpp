#include "backend/optimize.h"

#include "backend/analyses.h"
#include "backend/huge_functions.h"
#include "backend/instrument.h"
#include "backend/startup.h"
#include "support/observer.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace trefoil {
namespace {

/// What is left to do for a front end that has inlined, and has no memory to promote to registers.
constexpr llvm::StringRef ShortPipeline =
    "function(simplifycfg,early-cse,instcombine<no-verify-fixpoint>,jump-threading,simplifycfg,"
    "loop-mssa(loop-rotate,licm,simple-loop-unswitch<nontrivial>),gvn,correlated-propagation,"
    "constraint-elimination,instcombine<no-verify-fixpoint>,jump-threading,sink,adce,"
    "simplifycfg<switch-to-lookup>)";

/// It is run again after every edit, on one core, so it has only quick passes.
constexpr llvm::StringRef WholeModulePipeline =
    "inferattrs,ipsccp,globalopt,deadargelim,cgscc(function-attrs),rpo-function-attrs,globaldce";

bool hasCoroutines(const llvm::Module& module) {
  return llvm::any_of(module, [](const llvm::Function& function) {
    return function.isIntrinsic() && function.getName().starts_with("llvm.coro.");
  });
}

/// Setting up a pass manager and a target for this would take longer than doing it.
void inlineWhatMustBe(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.isDeclaration() || !function.hasFnAttribute(llvm::Attribute::AlwaysInline)) continue;
    prepareLlvm();
    if (!llvm::isInlineViable(function).isSuccess()) continue;
    llvm::SmallSetVector<llvm::CallBase*, 8> calls;
    for (llvm::User* user : function.users())
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(user);
          call && call->getCalledFunction() == &function && !call->isNoInline())
        calls.insert(call);
    for (llvm::CallBase* call : calls) {
      llvm::InlineFunctionInfo information;
      llvm::InlineFunction(*call, information, /*MergeAttributes=*/true, nullptr, /*InsertLifetime=*/false);
    }
    if (function.isDefTriviallyDead() && !function.hasComdat()) function.eraseFromParent();
  }
}

llvm::OptimizationLevel pipelineFor(const CodeOptions& code) {
  switch (code.optimization) {
  case OptimizationLevel::O0: return llvm::OptimizationLevel::O0;
  case OptimizationLevel::O1: return llvm::OptimizationLevel::O1;
  case OptimizationLevel::O2: return llvm::OptimizationLevel::O2;
  case OptimizationLevel::O3: return llvm::OptimizationLevel::O3;
  case OptimizationLevel::Os:
    return code.tuning.minimizesSize ? llvm::OptimizationLevel::Oz : llvm::OptimizationLevel::Os;
  }
  llvm_unreachable("unknown optimisation level");
}

llvm::PipelineTuningOptions tuningFor(const CodeOptions& code) {
  const bool transformLoops = code.isOptimizing() && code.optimization != OptimizationLevel::O1;
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = code.tuning.unrollsLoops.value_or(transformLoops);
  tuning.LoopInterleaving = tuning.LoopUnrolling;
  tuning.LoopVectorization =
      code.tuning.vectorizesLoops.value_or(transformLoops && !code.tuning.minimizesSize);
  tuning.SLPVectorization = code.tuning.vectorizesStraightCode.value_or(transformLoops);
  return tuning;
}

const llvm::Function* functionOf(const llvm::Any& unit) {
  if (const auto* function = llvm::any_cast<const llvm::Function*>(&unit)) return *function;
  const auto* loop = llvm::any_cast<const llvm::Loop*>(&unit);
  return loop ? (*loop)->getHeader()->getParent() : nullptr;
}

/// The variables are in SSA form from the start, no front end asks for loops to be distributed, and
/// no later pass uses the lists of possible callees.
bool canGainAnything(llvm::StringRef pass, const llvm::Any& /*unit*/) {
  return pass != "PromotePass" && pass != "LoopDistributePass" && pass != "CalledValuePropagationPass";
}

/// A copy of another part's function need only shrink to its true size. All else is done where it is inlined.
bool isWorthRunningInPart(llvm::StringRef pass, const llvm::Any& unit) {
  const llvm::Function* function = functionOf(unit);
  return !function || !function->hasAvailableExternallyLinkage() ||
         llvm::is_contained(
             {"LowerExpectIntrinsicPass", "SROAPass", "EarlyCSEPass", "SimplifyCFGPass", "InstCombinePass"},
             pass);
}

/// Facts that gain callers next to nothing, but that an edit far away would change in all of their parts.
void dropUnsteadyFacts(llvm::Function& function) {
  using llvm::Attribute;
  // These have served the function's own body, and change when a caller passes another __LINE__.
  for (llvm::Argument& parameter : function.args()) parameter.removeAttr(Attribute::Range);
  if (function.isDeclaration() ||
      !llvm::isModAndRefSet(function.getMemoryEffects().getModRef(llvm::IRMemLocation::Other)))
    return;
  // One new printf takes these from everything that leads to it.
  for (const Attribute::AttrKind kind :
       {Attribute::Memory, Attribute::NoSync, Attribute::NoFree, Attribute::NoRecurse, Attribute::WillReturn,
        Attribute::MustProgress})
    function.removeFnAttr(kind);
}

/// With no `pipeline`, the standard one.
void runPasses(llvm::Module& module, CodeGenerator& generator, llvm::StringRef pipeline) {
  exemptHugeFunctions(module);
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptNoneInstrumentation skipOptNoneFunctions(/*DebugLogging=*/false);
  skipOptNoneFunctions.registerCallbacks(callbacks);
  callbacks.registerShouldRunOptionalPassCallback(canGainAnything);
  if (generator.options().isPart) callbacks.registerShouldRunOptionalPassCallback(isWorthRunningInPart);
  if (Observer* observer = generator.options().observer) observer->watchOptimizer(callbacks);

  llvm::PassBuilder builder(&generator.machine(), tuningFor(generator.code()), std::nullopt, &callbacks);
  Analyses analyses(builder);
  llvm::ModulePassManager passes;
  if (pipeline.empty())
    passes = builder.buildPerModuleDefaultPipeline(pipelineFor(generator.code()));
  else
    llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
  passes.run(module, analyses.modules);
}

} // namespace

void optimize(llvm::Module& module, CodeGenerator& generator) {
  const CodeOptions& code = generator.code();
  if (code.instrumentation.hasCoverage()) addCoverage(module, code.instrumentation);
  if (!code.isOptimizing() && !hasCoroutines(module))
    inlineWhatMustBe(module);
  else
    runPasses(module, generator, module.getModuleFlag(PreoptimizedFlag) ? ShortPipeline : llvm::StringRef());
  if (code.instrumentation.checksAddresses) addAddressChecks(module, generator.machine());
}

void prepareForSplitting(llvm::Module& module, CodeGenerator& generator) {
  if (module.getModuleFlag(PreoptimizedFlag)) return;
  runPasses(module, generator, WholeModulePipeline);
  for (llvm::Function& function : module) dropUnsteadyFacts(function);
}

} // namespace trefoil
