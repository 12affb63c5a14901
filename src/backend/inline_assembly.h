#pragma once

// What the text of a module's assembly does behind the back of the IR.

#include <llvm/IR/Module.h>

namespace trefoil {

/// Whether the assembler may read files for the module, which nothing keeps track of.
bool assemblyReadsFiles(const llvm::Module& module);

/// Whether its assembly defines a name, or says something about one. That holds for all the code which is
/// assembled with it and for no other, so such a module must become one object in one run.
bool assemblyDeclaresNames(const llvm::Module& module);
/// Whether its assembly has the name of a static function or variable, which the IR does not show as a use.
bool assemblyNamesStatics(const llvm::Module& module);

} // namespace trefoil
