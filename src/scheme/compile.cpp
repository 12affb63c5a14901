#include "scheme/compile.h"

#include "scheme/assign/assignments.h"
#include "scheme/closures/cells.h"
#include "scheme/closures/closures.h"
#include "scheme/cps/printer.h"
#include "scheme/lower/lower.h"
#include "scheme/optimize/guesses.h"
#include "scheme/optimize/optimize.h"
#include "scheme/tree/printer.h"
#include "support/activity.h"

#include <llvm/IR/Module.h>

namespace trefoil::scheme {
namespace {

class Passes {
public:
  Passes(const Program& program, const PassContext& context, Pass last)
      : program_(convertAssignments(program, arena_)) {
    if (last == Pass::Assignments) return;
    cps::Converter converter(arena_);
    module_ = converter.convert(program_, /*givesValue=*/!context.moduleSymbol.empty());
    if (last == Pass::Cps) return;
    const Activity activity([&](llvm::raw_ostream& out) {
      describePlace(context.compilation.sources, module_.latestPlace, out);
    });
    const bool isOptimizing = context.compilation.code.isOptimizing();
    cps::Optimizer(converter, context.inlineBodies, arena_).optimize(module_, isOptimizing);
    if (last == Pass::Optimized) return;
    if (isOptimizing) cps::guessNumbers(module_);
    cps::convertClosures(module_, arena_);
    cps::findPrivateCells(module_);
  }

  const Program& program() const { return program_; }
  const cps::Module& module() const { return module_; }

private:
  Arena arena_;
  const Program program_;
  cps::Module module_{};
};

} // namespace

void printAfter(Pass pass, const Program& program, const PassContext& context, llvm::raw_ostream& out) {
  const Passes passes(program, context, pass);
  if (pass == Pass::Assignments)
    printProgram(passes.program(), out, context.compilation.observer);
  else
    cps::printModule(passes.module(), out, context.compilation.observer);
}

std::unique_ptr<llvm::Module> compile(const Program& program, const PassContext& context,
                                      llvm::LLVMContext& llvmContext, VariableStorage storage) {
  std::optional<StageTimer> timer(std::in_place, context.compilation.times, "simplify");
  const Passes passes(program, context, Pass::Closures);
  timer.emplace(context.compilation.times, "lower");
  return lower(passes.module(), program, context, llvmContext, storage);
}

} // namespace trefoil::scheme
