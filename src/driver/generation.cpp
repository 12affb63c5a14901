#include "driver/generation.h"

#include "backend/optimize.h"
#include "backend/parts/line_restoration.h"
#include "backend/parts/parts.h"
#include "support/observer.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

namespace trefoil {

const Cache* ObjectMaker::cache() const {
  // Coverage writes a file of its own along the way.
  const bool isWorthIt =
      request_.code.isOptimizing() && !request_.emit.observer && !request_.code.instrumentation.hasCoverage();
  return isWorthIt ? resources_.cache() : nullptr;
}

Digest ObjectMaker::settings() const {
  llvm::sys::fs::file_status compiler;
  std::ignore = llvm::sys::fs::status("/proc/self/exe", compiler);
  // The command decides the last three, where no option does.
  const std::string numbers = llvm::formatv("{0} {1} {2} {3} {4}", compiler.getSize(),
                                            compiler.getLastModificationTime().time_since_epoch().count(),
                                            static_cast<int>(request_.code.optimization),
                                            static_cast<int>(request_.code.relocation), request_.emit.forJit);
  Digest digest;
  digest.add(numbers).add(resources_.options.codeFlags).add(target_.triple.str());
  digest.add(target_.cpu).add(target_.tuneCpu).add(llvm::join(target_.features, ","));
  return digest;
}

bool ObjectMaker::wantsLineStandIns(const SourceText& text) const {
  // A smaller file has few parts, if any.
  constexpr size_t LeastSize = 32 << 10;
  return request_.code.debugInfo && text.bytes.size() >= LeastSize &&
         parts::canSplit(target_, request_.code, request_.emit);
}

llvm::Error ObjectMaker::make(llvm::Module& module,
                              llvm::function_ref<void(llvm::LLVMContext&)> routeDiagnostics,
                              llvm::raw_pwrite_stream& out, const LineStandIns* lineStandIns) const {
  if (routeDiagnostics && parts::canSplit(target_, request_.code, request_.emit) &&
      parts::isWorthSplitting(module))
    return parts::compile(module,
                          {target_, request_.code, request_.emit, resources_, cache() ? settings() : Digest(),
                           times_, routeDiagnostics, lineStandIns},
                          out);

  CodeGenerator generator(target_, request_.code, request_.emit);
  {
    const StageTimer timed(times_, "optimize");
    optimize(module, generator);
  }
  if (request_.emit.observer) request_.emit.observer->optimized(module);
  const StageTimer timed(times_, "emit");
  llvm::SmallString<0> draft;
  llvm::raw_svector_ostream draftOut(draft);
  generator.emit(module, MachineCode::Object, lineStandIns ? draftOut : out);
  if (lineStandIns && !module.getContext().getDiagHandlerPtr()->HasErrors)
    parts::restoreLines(draft, module.getSourceFileName(), *lineStandIns, out);
  if (usesBaseline(target_, request_.code, request_.emit))
    times_.counts["functions left to LLVM"] += generator.fallbackCount();
  return llvm::Error::success();
}

} // namespace trefoil
