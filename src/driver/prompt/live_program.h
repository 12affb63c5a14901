#pragma once

#include "backend/jit/jit.h"
#include "driver/prompt/definitions.h"
#include "driver/prompt/host.h"
#include "driver/prompt/literal_pool.h"
#include "driver/request.h"

#include <llvm/ADT/StringSet.h>

namespace llvm {
class GlobalValue;
} // namespace llvm

namespace trefoil::prompt {

/// The machine code and the variables of a session, to which modules are added one by one.
class LiveProgram {
public:
  struct Loaded {
    void (*action)() = nullptr;
    /// Nothing but the action can refer to the module's memory.
    bool isTemporary = false;
    /// The library functions that this module replaces, and that earlier code was compiled to use.
    std::vector<std::string> replacedInLibraries;
  };

  /// The arguments must outlive the program.
  LiveProgram(std::unique_ptr<Jit> jit, const Request& request, const Compilation& compilation, Exits exits);
  ~LiveProgram();

  /// Compiles and links, and runs nothing. After a failure, or an error in the Compilation's diagnostics,
  /// the program is as it was. A module that is loaded again under the same `id` keeps its variables.
  llvm::Expected<Loaded> load(llvm::Module& module, ModuleId id);
  /// Runs the constructors of the module loaded last, and then its action.
  void run(const Loaded& loaded);
  /// Frees the module loaded last, if it is temporary.
  llvm::Error release(const Loaded& loaded);

private:
  /// Where the stub of a function leads.
  enum class Binding : uint8_t { Nowhere, Placeholder, Library, Definition };

  /// The symbols that a module brings, by the names that the front end gave them.
  struct Additions {
    std::vector<std::string> functions;
    std::vector<std::string> variables;
    bool hasAction = false;
  };

  llvm::Expected<Additions> bindSymbols(llvm::Module& module);
  void bindVariable(llvm::GlobalValue& variable, Additions& additions);
  llvm::Error bindDefinedFunction(llvm::GlobalValue& function);
  llvm::Error bindDeclaredFunction(llvm::GlobalValue& function);
  llvm::Expected<Binding&> stubFor(llvm::StringRef function);
  llvm::Expected<void*> makePlaceholder(const llvm::GlobalValue& function);
  llvm::Error link(llvm::Module& module, CodeGenerator& generator);
  llvm::Error publish(const Additions& additions, Loaded& loaded);
  CodeGenerator& generatorFor(OptimizationLevel level);
  std::string bodyName(llvm::StringRef function) const;

  std::unique_ptr<Jit> jit_;
  const Request& request_;
  const Compilation& compilation_;
  Exits exits_;
  std::map<OptimizationLevel, CodeGenerator> generators_;
  LiteralPool literals_;
  llvm::StringMap<Binding> functions_;
  llvm::StringSet<> variables_;
  unsigned loadCount_ = 0;
  std::string programName_ = "trefoil";
  char* arguments_[2] = {programName_.data(), nullptr};
};

} // namespace trefoil::prompt
