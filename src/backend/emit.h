#pragma once

#include "target/code_options.h"
#include "target/target.h"

#include <llvm/ADT/SmallString.h>

#include <memory>

namespace llvm {
class GlobalValue;
class Module;
class TargetMachine;
class raw_pwrite_stream;
} // namespace llvm

namespace trefoil {

class Observer;

/// What only the code generator needs to know.
struct EmitOptions {
  bool functionSections = false;
  bool dataSections = false;
  /// The object is for the JIT, which has no native thread-locals and may put symbols far apart.
  bool forJit = false;
  bool allowsBaseline = true; ///< --backend=llvm clears it.
  /// The module is one of backend/parts, whose other symbols will be in the same object.
  bool isPart = false;
  Observer* observer = nullptr;
};

/// Whether objects come from the baseline generator, as far as it can make them.
bool usesBaseline(const Target& target, const CodeOptions& code, const EmitOptions& options);
/// Whether an object's variables are better in SSA form than in stack slots.
inline bool wantsSsa(const Target& target, const CodeOptions& code, const EmitOptions& options) {
  // An observer wants debug information only for its lines, and the code as it would be without.
  const bool isForDebugger = code.debugInfo && !options.observer;
  return code.isOptimizing() || (!isForDebugger && usesBaseline(target, code, options));
}

/// IR made for an executable may assume that what it uses lies within 2 GiB, which in the JIT it need not.
void assumeDeclarationsAreFar(llvm::Module& module);

enum class MachineCode : uint8_t { Assembly, Object };

/// The code generators for one target and set of options. Use it on one thread at a time.
class CodeGenerator {
public:
  CodeGenerator(const Target& target, const CodeOptions& code, const EmitOptions& options);
  ~CodeGenerator();

  /// Faults go to the diagnostic handler of the module's context.
  void emit(llvm::Module& module, MachineCode form, llvm::raw_pwrite_stream& out);
  /// How many functions the baseline generator has left to LLVM.
  size_t fallbackCount() const { return fallbackCount_; }

  /// Made on first use, which takes longer than a small file does with the baseline generator.
  llvm::TargetMachine& machine();
  const CodeOptions& code() const { return code_; }
  const EmitOptions& options() const { return options_; }

private:
  llvm::SmallString<0> emitLeftovers(llvm::Module& module,
                                     llvm::ArrayRef<const llvm::GlobalValue*> definitions);
  void emitWithLlvm(llvm::Module& module, MachineCode form, llvm::raw_pwrite_stream& out);

  const Target& target_;
  const CodeOptions code_;
  const EmitOptions options_;
  std::unique_ptr<llvm::TargetMachine> machine_;
  size_t fallbackCount_ = 0;
};

} // namespace trefoil
