#pragma once

namespace llvm {
class Module;
class raw_ostream;
} // namespace llvm

namespace trefoil {

/// Prints one Graphviz graph, with a cluster of basic blocks for each function that has a body.
void printControlFlowGraph(const llvm::Module& module, llvm::raw_ostream& out);

} // namespace trefoil
