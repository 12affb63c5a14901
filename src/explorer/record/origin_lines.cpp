#include "explorer/record/origin_lines.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace trefoil::explorer {
namespace {

/// Above every true line.
constexpr uint32_t FirstOriginLine = uint32_t{1} << 30;

} // namespace

OwnFunctions putOriginsInLines(llvm::Module& module, Subject& subject) {
  OwnFunctions own;
  for (llvm::Function& function : module) {
    if (subject.isOwn(function)) own[function.getName()] = subject.originOf(function);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (!function.getSubprogram() || !instruction.getDebugLoc()) continue;
      const OriginId origin = subject.originOf(instruction.getDebugLoc().get());
      instruction.setDebugLoc(
          llvm::DILocation::get(module.getContext(), FirstOriginLine + origin, 0, function.getSubprogram()));
    }
  }
  return own;
}

OriginId originOfLine(uint32_t line, OriginId function) {
  return line >= FirstOriginLine ? line - FirstOriginLine : line == 0 ? NoOrigin : function;
}

} // namespace trefoil::explorer
