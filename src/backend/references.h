#pragma once

// How the definitions of a module depend on each other, for those who take it apart.

#include <llvm/IR/Module.h>

namespace trefoil {

/// Calls `visit` with each use that a function's code or a global's value makes of `used`, also through
/// constants, and with that function or global.
void forEachUser(const llvm::Value& used,
                 llvm::function_ref<void(const llvm::GlobalValue& user, const llvm::Use& use)> visit);

/// Calls `visit` with definitions that must be in one object: an alias and what it stands for, and a function
/// and what holds the addresses of its labels.
void forEachInseparablePair(
    const llvm::Module& module,
    llvm::function_ref<void(const llvm::GlobalValue&, const llvm::GlobalValue&)> visit);

/// Whether the assembler may read files for the module, which nothing keeps track of.
bool assemblyReadsFiles(const llvm::Module& module);

/// Whether its assembly defines a name, or says something about one. That holds for all the code which is
/// assembled with it and for no other, so such a module must become one object in one run.
bool assemblyDeclaresNames(const llvm::Module& module);
/// Whether its assembly has the name of a static function or variable, which the IR does not show as a use.
bool assemblyNamesStatics(const llvm::Module& module);

} // namespace trefoil
