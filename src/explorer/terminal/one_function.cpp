#include "explorer/terminal/one_function.h"

#include "backend/control_flow_graph.h"
#include "explorer/record/assembly.h"

#include <llvm/IR/Module.h>

namespace trefoil::explorer {
namespace {

/// Keeps the outermost pieces that come from the function, such as tokens or top-level forms.
std::string excerptOfStage(const Watched& watched, const FunctionChoice& choice) {
  std::vector<size_t> outermost;
  for (const auto [index, piece] : llvm::enumerate(watched.pieces)) {
    while (!outermost.empty() && watched.pieces[outermost.back()].begin >= piece.begin) outermost.pop_back();
    outermost.push_back(index);
  }

  const llvm::StringRef text = watched.compiled.bytes;
  const auto isChosen = [&](size_t index) { return choice.hasText(watched.spots[index]); };
  std::string excerpt;
  for (auto first = llvm::find_if(outermost, isChosen); first != outermost.end();) {
    const auto last = std::find_if_not(first, outermost.end(), isChosen);
    excerpt += text.slice(watched.pieces[*first].begin, watched.pieces[last[-1]].end);
    if (!excerpt.ends_with('\n')) excerpt += '\n';
    first = std::find_if(last, outermost.end(), isChosen);
  }
  return excerpt;
}

std::string excerptOfAssembly(llvm::StringRef text, const FunctionChoice& choice) {
  std::string excerpt;
  for (const AssemblyPart& part : splitAssembly(text))
    if (choice.hasSymbol(part.symbol)) excerpt += part.text;
  return excerpt;
}

std::string excerptOfModule(const llvm::Module& module, Goal goal, const FunctionChoice& choice) {
  std::vector<const llvm::Function*> functions;
  for (const llvm::Function& function : module)
    if (!function.isDeclaration() && choice.hasSymbol(function.getName())) functions.push_back(&function);
  std::string excerpt;
  llvm::raw_string_ostream out(excerpt);
  if (goal != Goal::ControlFlowGraph)
    llvm::interleave(functions, out, [&](const llvm::Function* function) { function->print(out); }, "\n");
  else if (!functions.empty())
    printControlFlowGraph(functions, out);
  return excerpt;
}

} // namespace

Shown showFunction(Subject& subject, const FunctionChoice& choice) {
  // The tokens of a faulty file can be printed, but the fault may have hidden the function.
  if (!choice.isInSource() && !choice.checked().succeeded) return {choice.checked()};

  const Goal goal = subject.request.goal;
  std::string excerpt;
  Hooks hooks;
  if (goal != Goal::Assembly)
    hooks.optimized = [&](llvm::Module& module) { excerpt = excerptOfModule(module, goal, choice); };
  Watched watched = subject.watch(subject.request, hooks);
  if (goal == Goal::FrontEndStage) excerpt = excerptOfStage(watched, choice);
  if (goal == Goal::Assembly) excerpt = excerptOfAssembly(watched.compiled.bytes, choice);
  watched.compiled.bytes = excerpt;
  return {std::move(watched.compiled), !excerpt.empty()};
}

} // namespace trefoil::explorer
