#pragma once

#include "target/code_options.h"
#include "target/target.h"

#include <memory>

namespace llvm {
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

enum class MachineCode : uint8_t { Assembly, Object };

/// The code generators for one target and set of options. Use it on one thread at a time.
class CodeGenerator {
public:
  CodeGenerator(const Target& target, const CodeOptions& code, const EmitOptions& options);
  ~CodeGenerator();

  /// Faults go to the diagnostic handler of the module's context.
  void emit(llvm::Module& module, MachineCode form, llvm::raw_pwrite_stream& out);
  /// The two halves of `emit`. The first writes an object, or returns false if that is for LLVM to do.
  bool emitWithBaseline(const llvm::Module& module, llvm::raw_pwrite_stream& out) const;
  void emitWithLlvm(llvm::Module& module, MachineCode form, llvm::raw_pwrite_stream& out);

  /// Made on first use, which takes longer than a small file does with the baseline generator.
  llvm::TargetMachine& machine();
  Observer* observer() const { return options_.observer; }

private:
  const Target& target_;
  const CodeOptions code_;
  const EmitOptions options_;
  std::unique_ptr<llvm::TargetMachine> machine_;
};

} // namespace trefoil
