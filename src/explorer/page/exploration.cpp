#include "explorer/page/exploration.h"

#include "explorer/page/source_listing.h"
#include "explorer/record/assembly.h"
#include "explorer/record/disassembly.h"
#include "explorer/record/ir_text.h"
#include "explorer/record/machine_steps.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>

namespace trefoil::explorer {
namespace {

constexpr llvm::StringRef NotReached = "An error stopped the compiler before this stage.";

class Explorer {
public:
  explicit Explorer(Subject& subject) : subject_(subject), timeline_(subject) {}

  /// The front end goes first, because only its stages know how far an expression extends.
  Exploration run() {
    const Language& language = *subject_.source.language;
    result_.frontEnd.push_back(
        {"source", "Source", "The program as it was written, with the optimiser's remarks.", language.name});
    for (const Stage& stage : language.stages)
      if (!stage.title.empty()) addStage(stage, language);
    addLlvmPanes();
    addBaselinePane();
    llvm::DenseSet<OriginId> definitions;
    for (const ListedFunction& function : result_.functions) definitions.insert(function.origin);
    result_.frontEnd.front().listing = listSource(subject_.map, result_.backEnd.front().listing, definitions);
    return std::move(result_);
  }

private:
  void addStage(const Stage& stage, const Language& language) {
    Request request = subject_.requestFor(Goal::FrontEndStage, stage.name);
    request.source.listMacros = false;
    const Watched watched = subject_.watch(std::move(request));
    const llvm::StringRef text = watched.compiled.bytes;
    const llvm::StringRef notation = stage.notation == Notation::Tokens ? "tokens"
                                     : stage.notation == Notation::Tree ? "tree"
                                                                        : language.name;
    result_.frontEnd.push_back(
        {stage.name, stage.title, stage.purpose, notation, listText(text, cutsOf(watched.pieces)),
         text.empty() && !watched.compiled.succeeded ? NotReached : llvm::StringRef()});
  }

  void addLlvmPanes() {
    Listing lowered;
    Listing optimized;
    OwnFunctions own;
    MachineSteps steps(own);
    Hooks hooks;
    hooks.lowered = [&](llvm::Module& module) {
      collectRemarks(module.getContext(), subject_, result_.remarks);
      timeline_.begin(module);
      lowered = listModule(module, subject_);
      noteFunctions(module);
    };
    hooks.watchOptimizer = [&](llvm::PassInstrumentationCallbacks& callbacks) { timeline_.watch(callbacks); };
    hooks.optimized = [&](llvm::Module& module) {
      timeline_.finish();
      optimized = listModule(module, subject_);
      noteFunctions(module);
      own = putOriginsInLines(module, subject_);
    };
    hooks.makeCodeGeneratorPasses = [&] { return steps.makePasses(); };
    Watched watched = subject_.trace(subject_.requestFor(Goal::Assembly), hooks);
    result_.compiled = std::move(watched.compiled);
    listFunctions(watched.definitions);

    add({"ir", "LLVM IR", "The program becomes simple instructions, and each value is defined just once.",
         "ir", std::move(lowered)});
    add({"opt", "Optimised IR",
         "LLVM's passes rewrite the IR into a form that gives the same results with less work.", "ir",
         std::move(optimized)});
    add({"selection", "Selection",
         "Instruction selection picks the processor's own operations, as if it had endless registers.",
         "machine", steps.list(MachineStep::Selected)});
    add({"scheduling", "Scheduling",
         "The scheduler reorders each block to hide delays and save registers; ↕ marks what moved.",
         "machine", steps.list(MachineStep::Scheduled)});
    if (!subject_.request.code.isOptimizing() && result_.compiled.succeeded)
      result_.backEnd.back().absence = "LLVM does not schedule at -O0.";
    add({"allocation", "Registers",
         "Register allocation gives each value a real register, or a place on the stack.", "machine",
         steps.list(MachineStep::Allocated)});
    add({"asm", "Assembly", "LLVM's finished code: the instructions that the processor runs.", "assembly",
         result_.compiled.succeeded ? listAssembly(result_.compiled.bytes, own) : Listing()});
  }

  void addBaselinePane() {
    add({"baseline", "Baseline",
         "Trefoil's own quick generator, for -O0, turns unoptimised IR straight into code.", "assembly"});
    Pane& pane = result_.backEnd.back();
    Request request = subject_.requestFor(Goal::Object);
    request.code.optimization = OptimizationLevel::O0;
    request.code.framePointers = true;
    request.emit.allowsBaseline = true;
    if (!usesBaseline(subject_.target, request.code, request.emit))
      pane.absence = "The baseline generator does not make code for this target, or with these options.";
    if (!pane.absence.empty()) return;

    OwnFunctions own;
    MachineSteps steps(own);
    const Watched watched =
        subject_.trace(std::move(request),
                       {.optimized = [&](llvm::Module& module) { own = putOriginsInLines(module, subject_); },
                        .makeCodeGeneratorPasses = [&] { return steps.makePasses(); }});
    if (!watched.compiled.succeeded) {
      pane.absence = "This program does not compile at -O0.";
      return;
    }
    pane.listing = disassemble(watched.compiled.bytes, subject_.target, own, [&](llvm::StringRef symbol) {
      return steps.hasSeen(symbol) ? "The baseline generator left this function to LLVM." : "";
    });
  }

  void add(Pane pane) {
    if (pane.listing.lines.empty() && !result_.compiled.succeeded) pane.absence = NotReached;
    result_.backEnd.push_back(std::move(pane));
  }

  /// Passes remove functions and make new ones, so this is done before them and after.
  void noteFunctions(const llvm::Module& module) {
    for (const llvm::Function& function : module)
      if (subject_.isOwn(function))
        bySymbol_.try_emplace(function.getName(),
                              ListedFunction{function.getSubprogram()->getName().str(),
                                             function.getName().str(), subject_.originOf(function)});
  }

  /// A definition may have made several functions, or none.
  void listFunctions(llvm::ArrayRef<Definition> definitions) {
    llvm::StringMap<const Definition*> byName;
    for (const Definition& definition : definitions) byName.try_emplace(definition.name, &definition);
    llvm::DenseSet<const Definition*> listed;
    for (const History& history : timeline_.histories()) {
      ListedFunction& function = result_.functions.emplace_back(bySymbol_.lookup(history.symbol));
      if (function.symbol.empty()) function = {history.symbol, history.symbol, NoOrigin};
      function.changes = history.changes;
      const Definition* definition = byName.lookup(function.name);
      if (!definition || !isVariantOf(function.symbol, definition->symbol)) continue;
      function.origin = definition->origin;
      listed.insert(definition);
    }
    for (const Definition& definition : definitions)
      if (!listed.contains(&definition))
        result_.functions.push_back({definition.name, definition.symbol, definition.origin});
    std::ranges::sort(result_.functions, {}, [&](const ListedFunction& function) {
      const uint32_t place =
          function.origin == NoOrigin ? UINT32_MAX : subject_.map.origins()[function.origin].begin;
      return std::pair(place, std::string_view(function.symbol));
    });
  }

  Subject& subject_;
  Timeline timeline_;
  llvm::StringMap<ListedFunction> bySymbol_;
  Exploration result_;
};

} // namespace

Exploration explore(Subject& subject) { return Explorer(subject).run(); }

} // namespace trefoil::explorer
