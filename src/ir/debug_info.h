#pragma once

#include "ir/function_builder.h"
#include "ir/language.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DIBuilder.h>

namespace trefoil::ir {

/// The part of a module's DWARF that is the same for all languages: files, lines and scopes.
class DebugInfo : public llvm::DIBuilder {
public:
  DebugInfo(llvm::Module& module, const Compilation& compilation, llvm::dwarf::SourceLanguage language);

  struct Line {
    llvm::DIFile* file = nullptr;
    unsigned number = 0;
    unsigned column = 0;
  };
  Line lineOf(Location location);
  llvm::DILocation* locationIn(llvm::DIScope* scope, Location location);

  /// Attaches a subprogram to a definition. `body` is where the prologue ends.
  llvm::DISubprogram* describeFunction(llvm::Function& function, llvm::StringRef name, Location location,
                                       Location body, llvm::DISubroutineType* type,
                                       llvm::DINode::DIFlags flags);
  llvm::DILexicalBlock* describeBlock(llvm::DIScope* outer, Location begin);

  llvm::DICompileUnit* unit() const { return unit_; }

private:
  llvm::DIFile* fileNamed(llvm::StringRef path);

  SourceManager& sources_;
  Observer* observer_;
  LineStandIns* standIns_;
  const PathMap& paths_;
  llvm::SmallString<128> workingFolder_;
  llvm::StringMap<llvm::DIFile*> files_;
  llvm::DICompileUnit* unit_;

  /// A debug build has one location for a whole line, as debuggers step by lines, and each costs LLVM as much
  /// as several instructions.
  const bool sharesLocations_;
  struct {
    uint32_t start = 0;
    uint32_t length = 0;
    const llvm::DIScope* scope = nullptr;
    llvm::DILocation* location = nullptr;
  } lastLine_;
};

/// Tells a debugger that a variable lives at `address`.
void describeAddress(FunctionBuilder& builder, llvm::Value* address, llvm::DILocalVariable* variable,
                     const llvm::DILocation* location);
/// Tells a debugger that a variable holds `value` from `position` on.
void describeValue(llvm::Value* value, llvm::DILocalVariable* variable, const llvm::DILocation* location,
                   llvm::BasicBlock& block, llvm::BasicBlock::iterator position);

} // namespace trefoil::ir
