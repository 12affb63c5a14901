#pragma once

// The passes after expansion, in order.

#include "ir/language.h"
#include "scheme/tree/core.h"

namespace trefoil::scheme {

/// Keeps a procedure's symbol from being one that means something to LLVM or to the C library.
inline constexpr llvm::StringLiteral SymbolPrefix = "scheme:";

/// What the passes need besides the program.
struct PassContext {
  const Compilation& compilation;
  InlineBodies& inlineBodies;
  llvm::StringRef path;
  /// For the REPL and `eval`: the module has no `main`, and gives its datum::Module this name.
  llvm::StringRef moduleSymbol;
};

/// The stages that can be printed, each named after what it leaves.
enum class Pass : uint8_t { Assignments, Cps, Optimized, Closures };

void printAfter(Pass pass, const Program& program, const PassContext& context, llvm::raw_ostream& out);

std::unique_ptr<llvm::Module> compile(const Program& program, const PassContext& context,
                                      llvm::LLVMContext& llvmContext, VariableStorage storage);

} // namespace trefoil::scheme
