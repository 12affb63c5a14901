#pragma once

#include "c/lower/function_lowering.h"
#include "c/tree/assembly.h"

namespace trefoil::c {

void lowerAssembly(FunctionLowering& state, const AssemblyStmt& statement);

/// Adds the assembly at file scope, and turns the uses of register variables there into reads and writes of
/// the register. To be called once all functions are lowered.
void lowerFileAssembly(ModuleLowering& module);

} // namespace trefoil::c
