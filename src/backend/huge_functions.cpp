#include "backend/huge_functions.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace trefoil {
namespace {

constexpr size_t MaxBlocks = 30'000;
constexpr size_t MaxBlockLength = 40'000;
constexpr size_t PieceLength = 2'000;
constexpr llvm::StringLiteral ExemptionMark = "trefoil-huge";

bool isHuge(const llvm::Function& function) {
  return function.size() > MaxBlocks ||
         llvm::any_of(function, [](const llvm::BasicBlock& block) { return block.size() > MaxBlockLength; });
}

/// Slots must stay in the first block, and a tail call with its return.
void cut(llvm::BasicBlock& block) {
  llvm::SmallVector<llvm::Instruction*> starts;
  size_t length = 0;
  for (llvm::Instruction& instruction : llvm::make_range(block.getFirstInsertionPt(), block.end())) {
    if (llvm::isa<llvm::AllocaInst>(instruction)) starts.clear();
    if (++length % PieceLength == 0) starts.push_back(&instruction);
  }
  if (!starts.empty()) starts.pop_back();
  // From the end, so that no instruction is moved twice. LLVM joins no block whose address has been taken.
  for (llvm::Instruction* start : llvm::reverse(starts))
    llvm::BlockAddress::get(block.splitBasicBlock(start));
}

} // namespace

void exemptHugeFunctions(llvm::Module& module) {
  using llvm::Attribute;
  for (llvm::Function& function : module) {
    if (function.hasFnAttribute(Attribute::AlwaysInline) || !isHuge(function)) continue;
    function.removeFnAttr(Attribute::OptimizeForSize);
    function.removeFnAttr(Attribute::MinSize);
    function.addFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::OptimizeNone);
    function.addFnAttr(ExemptionMark);
  }
}

bool needsQuickestGenerator(const llvm::Module& module, bool isPart) {
  bool hasExempt = false;
  bool hasOthers = false;
  for (const llvm::Function& function : module)
    if (!function.isDeclarationForLinker())
      (function.hasFnAttribute(ExemptionMark) ? hasExempt : hasOthers) = true;
  return hasExempt && (isPart || !hasOthers);
}

void cutLongBlocks(llvm::Module& module) {
  for (llvm::Function& function : module)
    for (llvm::BasicBlock& block : llvm::make_early_inc_range(function)) cut(block);
}

} // namespace trefoil
