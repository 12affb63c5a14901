#pragma once

#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace llvm {
class LLVMContext;
class SMDiagnostic;
} // namespace llvm

namespace trefoil {

/// What a module was made from, which decides how LLVM's complaints about it are placed.
enum class ModuleOrigin : uint8_t {
  FrontEnd, ///< The `!srcloc` of an asm statement or a call holds a Location.
  Ir,
};

/// Turns what the optimiser and the code generator report into diagnostics. Those that have no better place
/// are about `text` as a whole. The arguments must outlive all use of the context.
void routeDiagnostics(llvm::LLVMContext& context, ModuleOrigin origin, const SourceText& text,
                      Diagnostics& diagnostics);

/// Has the context set `hasAny` in place of reporting an error or a warning.
void noteComplaints(llvm::LLVMContext& context, bool& hasAny);

/// The place that one of LLVM's parsers points at.
Place placeOf(const llvm::SMDiagnostic& diagnostic, llvm::StringRef path);

} // namespace trefoil
