#include "backend/optimize.h"

#include "support/observer.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace trefoil {
namespace {

/// What is left to do for a front end that has inlined, and has no memory to promote to registers.
constexpr llvm::StringLiteral ShortPipeline =
    "function(simplifycfg,early-cse,instcombine<no-verify-fixpoint>,jump-threading,simplifycfg,"
    "loop-mssa(loop-rotate,licm,simple-loop-unswitch<nontrivial>),gvn,correlated-propagation,"
    "constraint-elimination,instcombine<no-verify-fixpoint>,jump-threading,sink,adce,"
    "simplifycfg<switch-to-lookup>)";

bool hasCoroutines(const llvm::Module& module) {
  return llvm::any_of(module, [](const llvm::Function& function) {
    return function.isIntrinsic() && function.getName().starts_with("llvm.coro.");
  });
}

/// Setting up a pass manager and a target for this would take longer than doing it.
void inlineWhatMustBe(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.isDeclaration() || !function.hasFnAttribute(llvm::Attribute::AlwaysInline) ||
        !llvm::isInlineViable(function).isSuccess())
      continue;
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

llvm::OptimizationLevel pipelineFor(OptimizationLevel level) {
  switch (level) {
  case OptimizationLevel::O0: return llvm::OptimizationLevel::O0;
  case OptimizationLevel::O1: return llvm::OptimizationLevel::O1;
  case OptimizationLevel::O2: return llvm::OptimizationLevel::O2;
  case OptimizationLevel::O3: return llvm::OptimizationLevel::O3;
  case OptimizationLevel::Os: return llvm::OptimizationLevel::Os;
  }
  llvm_unreachable("unknown optimisation level");
}

llvm::PipelineTuningOptions tuningFor(OptimizationLevel level) {
  const bool transformLoops = level != OptimizationLevel::O0 && level != OptimizationLevel::O1;
  llvm::PipelineTuningOptions tuning;
  tuning.LoopUnrolling = transformLoops;
  tuning.LoopInterleaving = transformLoops;
  tuning.LoopVectorization = transformLoops;
  tuning.SLPVectorization = transformLoops;
  return tuning;
}

} // namespace

void optimize(llvm::Module& module, CodeGenerator& generator, OptimizationLevel level) {
  if (level == OptimizationLevel::O0 && !hasCoroutines(module)) return inlineWhatMustBe(module);

  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptNoneInstrumentation skipOptNoneFunctions(/*DebugLogging=*/false);
  skipOptNoneFunctions.registerCallbacks(callbacks);
  if (generator.observer()) generator.observer()->watchOptimizer(callbacks);

  // The managers refer to each other, and must be destroyed in the reverse of this order.
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&generator.machine(), tuningFor(level), std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  llvm::ModulePassManager passes;
  if (module.getModuleFlag(PreoptimizedFlag))
    llvm::cantFail(builder.parsePassPipeline(passes, ShortPipeline));
  else
    passes = builder.buildPerModuleDefaultPipeline(pipelineFor(level));
  passes.run(module, modules);
}

} // namespace trefoil
