#include "cli/commands.h"

#include "driver/languages.h"

namespace trefoil::cli {
namespace {

using enum OptimizationLevel;
using enum Command::Kind;

constexpr Command Commands[] = {
    {Run, "run", "FILE... [-- ARG...]", "Compile in memory and run", Goal::Loaded, O2},
    {Build, "build", "FILE... [-o OUT]", "Make an executable, a library or objects", Goal::Linked, O2},
    {Check, "check", "FILE...", "Give diagnostics only", Goal::Check, O0},
    {Show, "show", "STAGE FILE...", "Print a stage of the compilation", Goal::FrontEndStage, O0},
    {Explore, "explore", "FILE [-o PAGE]", "Write a web page that shows all stages side by side", Goal::Page,
     O2},
    {Repl, "repl", "[LANGUAGE] [LIBRARY...]", "Evaluate what is typed; Kaleidoscope unless another is named",
     Goal::Loaded, O2},
    {Cc, "cc", "ARG...", "Take gcc's and clang's command line, as trefoil-cc does", Goal::Linked, O0},
    {Command::Kind::Cache, "cache", "[clear]", "Show or empty the cache of optimised code", Goal::Check, O0},
};

constexpr ShownStage SharedStages[] = {
    {"ir", "LLVM IR as the front end makes it", Goal::Ir},
    {"cfg", "The control-flow graph, for Graphviz", Goal::ControlFlowGraph},
    {"passes", "What each pass of the optimiser changed, as diffs", Goal::Passes, O2},
    {"opt", "LLVM IR after the optimiser", Goal::OptimizedIr, O2},
    {"asm", "Assembly", Goal::Assembly, O2},
};

} // namespace

llvm::ArrayRef<Command> commands() { return Commands; }

std::vector<ShownStage> shownStages(bool includesInternal) {
  std::vector<ShownStage> stages;
  for (const Language* language : languages())
    for (const Stage& stage : language->stages)
      if ((includesInternal || !stage.summary.empty()) &&
          llvm::none_of(stages, [&](const ShownStage& known) { return known.name == stage.name; }))
        stages.push_back({stage.name, stage.summary, Goal::FrontEndStage});
  llvm::append_range(stages, SharedStages);
  return stages;
}

} // namespace trefoil::cli
