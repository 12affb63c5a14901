#include "backend/control_flow_graph.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace trefoil {
namespace {

/// A Graphviz string whose lines are aligned to the left.
std::string quoted(llvm::StringRef text) {
  std::string result = "\"";
  for (const char character : text) {
    if (character == '\n')
      result += "\\l";
    else if (character == '&')
      result += "&amp;";
    else if (character == '"' || character == '\\')
      result += {'\\', character};
    else
      result += character;
  }
  return result + '"';
}

class GraphPrinter {
public:
  GraphPrinter(const llvm::Module& module, llvm::raw_ostream& out) : slots_(&module), out_(out) {}

  void printFunction(const llvm::Function& function) {
    slots_.incorporateFunction(function);
    for (const llvm::BasicBlock& block : function) numbers_.try_emplace(&block, numbers_.size());
    out_ << "  subgraph cluster_" << numbers_[&function.front()] << " {\n";
    out_ << "    label=" << quoted(nameOf(function)) << ";\n";
    for (const llvm::BasicBlock& block : function) {
      out_ << "    b" << numbers_[&block] << " [label=" << quoted(textOf(block)) << "];\n";
      printEdges(block);
    }
    out_ << "  }\n";
  }

private:
  std::string nameOf(const llvm::Value& value) {
    std::string name;
    llvm::raw_string_ostream out(name);
    value.printAsOperand(out, /*PrintType=*/false, slots_);
    return name.substr(1);
  }

  std::string textOf(const llvm::BasicBlock& block) {
    std::string text = nameOf(block) + ":\n";
    llvm::raw_string_ostream out(text);
    for (const llvm::Instruction& instruction : block) {
      instruction.print(out, slots_);
      out << '\n';
    }
    return text;
  }

  void printEdges(const llvm::BasicBlock& block) {
    const llvm::Instruction& terminator = *block.getTerminator();
    for (unsigned i = 0; i < terminator.getNumSuccessors(); ++i) {
      out_ << "    b" << numbers_[&block] << " -> b" << numbers_[terminator.getSuccessor(i)];
      if (const std::string label = edgeLabel(terminator, i); !label.empty())
        out_ << " [label=" << quoted(label) << ']';
      out_ << ";\n";
    }
  }

  llvm::ModuleSlotTracker slots_;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> numbers_;
  llvm::raw_ostream& out_;
};

} // namespace

std::string edgeLabel(const llvm::Instruction& terminator, unsigned successor) {
  if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&terminator); branch && branch->isConditional())
    return successor == 0 ? "true" : "false";
  const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator);
  if (!choice) return "";
  if (successor == 0) return "default";
  const auto taken = llvm::SwitchInst::ConstCaseIt::fromSuccessorIndex(choice, successor);
  return llvm::toString(taken->getCaseValue()->getValue(), /*Radix=*/10, /*Signed=*/true);
}

void printControlFlowGraph(llvm::ArrayRef<const llvm::Function*> functions, llvm::raw_ostream& out) {
  out << "digraph cfg {\n  node [shape=box, fontname=monospace];\n";
  if (!functions.empty()) {
    GraphPrinter printer(*functions.front()->getParent(), out);
    for (const llvm::Function* function : functions) printer.printFunction(*function);
  }
  out << "}\n";
}

void printControlFlowGraph(const llvm::Module& module, llvm::raw_ostream& out) {
  std::vector<const llvm::Function*> functions;
  for (const llvm::Function& function : module)
    if (!function.isDeclaration()) functions.push_back(&function);
  printControlFlowGraph(functions, out);
}

} // namespace trefoil
