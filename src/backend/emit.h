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

/// What only the code generator needs to know.
struct EmitOptions {
  bool functionSections = false;
  bool dataSections = false;
  /// The object is for the JIT, which has no native thread-locals and may put symbols far apart.
  bool forJit = false;
};

enum class MachineCode : uint8_t { Assembly, Object };

/// LLVM's code generator for one target and set of options. Use it on one thread at a time.
class CodeGenerator {
public:
  CodeGenerator(const Target& target, const CodeOptions& code, const EmitOptions& options);
  ~CodeGenerator();

  /// Faults go to the diagnostic handler of the module's context.
  void emit(llvm::Module& module, MachineCode form, llvm::raw_pwrite_stream& out);

  llvm::TargetMachine& machine() { return *machine_; }

private:
  std::unique_ptr<llvm::TargetMachine> machine_;
  bool forJit_;
};

} // namespace trefoil
