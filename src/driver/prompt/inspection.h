#pragma once

// Takes the IR of a session to what users read or save. None of it has polls or stubs.

#include "driver/prompt/definitions.h"
#include "driver/prompt/prompt.h"
#include "ir/dialogue.h"

namespace trefoil::prompt {

class Inspector {
public:
  /// The arguments must outlive the inspector.
  Inspector(const Compilation& compilation, Dialogue& dialogue, const Definitions& definitions)
      : compilation_(compilation), dialogue_(dialogue), definitions_(definitions) {}

  /// Prints what the module defines. `view` is not View::Tree.
  void print(llvm::Module& module, View view, llvm::raw_ostream& out);
  /// An ordinary object file with all definitions.
  llvm::SmallString<0> makeObject(llvm::LLVMContext& context);

private:
  void restoreNames(llvm::Module& module);
  void hideLibraryKnowledge(llvm::Module& module) const;
  void compile(llvm::Module& module, std::optional<MachineCode> form, llvm::SmallVectorImpl<char>& result);

  const Compilation& compilation_;
  Dialogue& dialogue_;
  const Definitions& definitions_;
};

} // namespace trefoil::prompt
