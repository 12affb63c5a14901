#pragma once

#include "backend/emit.h"
#include "backend/jit/jit.h"
#include "datum/machine.h"
#include "scheme/compile.h"

#include <llvm/ADT/StringMap.h>

#include <map>

namespace trefoil::eval {

/// Takes programs to machine code in this process, beside the shared runtime. The code stays for good.
class ModuleLoader {
public:
  /// The arguments must outlive the loader.
  ModuleLoader(const Compilation& compilation, scheme::InlineBodies& inlineBodies,
               llvm::StringRef runtimePath, bool verifiesIr, bool allowsBaseline);

  /// The level that is worth its time for the program.
  OptimizationLevel levelFor(const scheme::Program& program) const;
  /// Null after an error in the Compilation's diagnostics.
  datum::Module* load(const scheme::Program& program, llvm::StringRef path, OptimizationLevel level);
  /// The address of a symbol of the runtime, or null.
  void* find(llvm::StringRef symbol);

  /// The IR as the front end makes it for this level.
  std::unique_ptr<llvm::Module> lower(const scheme::Program& program, llvm::StringRef path,
                                      llvm::LLVMContext& context, OptimizationLevel level);
  CodeGenerator& generatorFor(OptimizationLevel level);

private:
  Jit* jit();
  CodeOptions optionsFor(OptimizationLevel level) const;
  std::string moduleSymbol() const;

  const Compilation compilation_;
  scheme::InlineBodies& inlineBodies_;
  const std::string runtimePath_;
  const bool verifiesIr_;
  const EmitOptions emit_;
  std::unique_ptr<Jit> jit_;
  std::map<OptimizationLevel, CodeGenerator> generators_;
  llvm::StringMap<void*> addresses_;
  size_t loadCount_ = 0;
};

} // namespace trefoil::eval
