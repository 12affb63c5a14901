#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace llvm {
class Function;
class Instruction;
class Module;
class raw_ostream;
} // namespace llvm

namespace trefoil {

/// Prints one Graphviz graph, with a cluster of basic blocks for each function that has a body.
void printControlFlowGraph(const llvm::Module& module, llvm::raw_ostream& out);
/// The same for some functions of one module.
void printControlFlowGraph(llvm::ArrayRef<const llvm::Function*> functions, llvm::raw_ostream& out);

/// When control takes this way out of a block, such as "true" or a case's value. Empty if it always does.
std::string edgeLabel(const llvm::Instruction& terminator, unsigned successor);

} // namespace trefoil
