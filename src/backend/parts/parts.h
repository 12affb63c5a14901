#pragma once

// Optimises a large module and makes its object a part at a time: on all cores, and only those parts that the
// cache does not have. The parts depend on the module alone, so the object does too.
//
// First a few quick passes spread what only the whole module can tell. Then `partition` deals the definitions
// out, with copies of the small functions that a part may inline. Each part goes as bitcode, whose digest is
// its key in the cache, to a context of its own. `elf/merge` joins the objects, and makes the static symbols
// local again.

#include "backend/emit.h"
#include "support/digest.h"
#include "support/resources.h"
#include "support/stage_times.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace trefoil {
class LineStandIns;
} // namespace trefoil

namespace trefoil::parts {

struct Job {
  const Target& target;
  const CodeOptions& code;
  const EmitOptions& emit;
  Resources& resources;
  Digest settings; ///< Of all but the IR that decides the object.
  StageTimes& times;
  /// Makes a context report as the module's own does.
  llvm::function_ref<void(llvm::LLVMContext&)> routeDiagnostics;
  const LineStandIns* lineStandIns; ///< If the debug information has them.
};

bool canSplit(const Target& target, const CodeOptions& code, const EmitOptions& emit);
bool isWorthSplitting(llvm::Module& module);

/// The module must be a front end's: other IR may have metadata that refers to its globals.
/// Leaves it unfit for anything else. Writes nothing if LLVM has reported an error.
llvm::Error compile(llvm::Module& module, const Job& job, llvm::raw_ostream& out);

} // namespace trefoil::parts
