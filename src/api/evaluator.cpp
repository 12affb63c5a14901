// How the runtime of Scheme gets the compiler, for `eval` and `load`.

#include "eval/evaluator.h"

#include "target/select_target.h"

using namespace trefoil;

extern "C" [[gnu::visibility("default")]] datum::MakeEvaluator trefoilMakeEvaluator;

datum::Evaluator* trefoilMakeEvaluator(const datum::RuntimeServices& services, const char* libraryFolder,
                                       const char* programFolder) {
  auto evaluator =
      std::make_unique<eval::Evaluator>(eval::Options{.target = llvm::cantFail(selectTarget({})),
                                                      .code = {.optimization = OptimizationLevel::O2},
                                                      .runtimeFolder = libraryFolder,
                                                      .programFolder = programFolder},
                                        services);
  return evaluator->error() ? nullptr : evaluator.release();
}
