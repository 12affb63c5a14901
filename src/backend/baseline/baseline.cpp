#include "backend/baseline/baseline.h"

#include "backend/baseline/data.h"
#include "backend/baseline/debug/debug_info.h"
#include "backend/baseline/function_tables.h"
#include "backend/baseline/selectors.h"
#include "backend/inline_assembly.h"
#include "backend/references.h"
#include "support/activity.h"

#include <llvm/IR/CFG.h>

namespace trefoil::baseline {
namespace {

using llvm::BasicBlock;
using llvm::cast;
using llvm::Instruction;

void selectCopy(Emitter& out, const Instruction& instruction) {
  Moves moves;
  out.addMove(moves, out.liveness.lifeOf(instruction), *instruction.getOperand(0));
  out.move(moves);
}

void select(Emitter& out, const Instruction& instruction) {
  switch (instruction.getOpcode()) {
  case Instruction::Load: return selectLoad(out, cast<llvm::LoadInst>(instruction));
  case Instruction::Store: return selectStore(out, cast<llvm::StoreInst>(instruction));
  case Instruction::GetElementPtr: return selectAddress(out, cast<llvm::GetElementPtrInst>(instruction));
  case Instruction::Alloca: return selectDynamicAlloca(out, cast<llvm::AllocaInst>(instruction));
  case Instruction::AtomicRMW: return selectAtomicUpdate(out, cast<llvm::AtomicRMWInst>(instruction));
  case Instruction::AtomicCmpXchg:
    return selectAtomicExchange(out, cast<llvm::AtomicCmpXchgInst>(instruction));
  case Instruction::Call: return selectCall(out, cast<llvm::CallInst>(instruction));
  case Instruction::Ret: return selectReturn(out, cast<llvm::ReturnInst>(instruction));
  case Instruction::Br: return selectBranch(out, cast<llvm::BranchInst>(instruction));
  case Instruction::Switch: return selectSwitch(out, cast<llvm::SwitchInst>(instruction));
  case Instruction::IndirectBr:
    return out.emit(Op::Indirect, 4, 4, out.placeOf(*instruction.getOperand(0), Reg::Rax));
  case Instruction::Unreachable: return out.raw({0x0f, 0x0b}); // ud2
  case Instruction::Fence: return out.raw({0x0f, 0xae, 0xf0}); // mfence
  case Instruction::ICmp:
  case Instruction::FCmp: return selectComparison(out, cast<llvm::CmpInst>(instruction));
  case Instruction::Select: return selectChoice(out, cast<llvm::SelectInst>(instruction));
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::IntToPtr: return selectExtension(out, instruction);
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::BitCast:
  case Instruction::Freeze: return selectCopy(out, instruction);
  case Instruction::FNeg:
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv: return selectFloatOperation(out, instruction);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
  case Instruction::SIToFP:
  case Instruction::UIToFP:
  case Instruction::FPTrunc:
  case Instruction::FPExt: return selectFloatConversion(out, instruction);
  default:
    if (!instruction.isBinaryOp() || !instruction.getType()->isIntegerTy()) return out.unit.giveUp();
    return selectIntegerOperation(out, instruction);
  }
}

/// The label that a block's address stands for. A computed goto cannot set phis, so the way in does.
Label entranceOf(Emitter& out, const BasicBlock& block) {
  const BasicBlock* jumper = nullptr;
  for (const BasicBlock* from : llvm::predecessors(&block)) {
    if (!llvm::isa<llvm::IndirectBrInst>(from->getTerminator()) || !out.liveness.order.isReachable(*from))
      continue;
    if (jumper && jumper != from && !block.phis().empty()) out.unit.giveUp();
    jumper = from;
  }
  if (jumper && block.phis().empty()) return Emitter::labelOf(block);
  const Label entrance = out.newLabel();
  out.place(entrance);
  if (jumper)
    takeEdge(out, *jumper, block, false);
  else
    out.raw({0x0f, 0x0b}); // ud2
  return entrance;
}

void noteLocation(Emitter& out, const llvm::DILocation* location) {
  if (!location || location->getLine() == 0) return;
  if (!out.rows.empty() && out.rows.back().offset == out.position()) out.rows.pop_back();
  if (out.rows.empty() || out.rows.back().location != location)
    out.rows.push_back({out.position(), location});
}

void writeBlocks(Emitter& out, const llvm::Function& function) {
  const auto isReachable = [&](const BasicBlock& block) { return out.liveness.order.isReachable(block); };
  for (auto next = function.begin(); next != function.end();) {
    const BasicBlock& block = *next;
    next = std::find_if(std::next(next), function.end(), isReachable);
    out.nextBlock = next == function.end() ? nullptr : &*next;
    out.place(Emitter::labelOf(block));
    for (const Instruction& instruction : block) {
      if (!out.liveness.needsCode(instruction)) continue;
      noteLocation(out, instruction.getDebugLoc().get());
      select(out, instruction);
    }
  }
}

bool asksForTooMuch(const llvm::Function& function) {
  static constexpr llvm::StringLiteral Requests[] = {
      "stackrealign", "zero-call-used-regs", "instrument-function-entry-inlined", "patchable-function-entry",
      "fentry-call",  "split-stack",         "no_caller_saved_registers"};
  return function.hasPersonalityFn() || function.hasPrefixData() || function.hasPrologueData() ||
         function.hasGC() || function.hasFnAttribute(llvm::Attribute::Naked) ||
         function.hasFnAttribute(llvm::Attribute::StackAlignment) ||
         llvm::any_of(Requests, [&](llvm::StringRef request) { return function.hasFnAttribute(request); });
}

/// What concerns the object as a whole cannot be left to LLVM a definition at a time.
bool asksForTooMuch(const llvm::Module& module) {
  return !module.ifunc_empty() || !module.getComdatSymbolTable().empty() ||
         module.getNamedGlobal("llvm.used") || module.getModuleFlag("cf-protection-branch") ||
         module.getModuleFlag("cf-protection-return") || !module.getStackProtectorGuard().empty() ||
         llvm::any_of(module.global_values(), [](const llvm::GlobalValue& global) {
           return !global.hasName() && (global.isThreadLocal() || !global.hasLocalLinkage());
         });
}

/// An alias or the address of a label cannot refer to another object.
bool areSelfContained(llvm::ArrayRef<const llvm::GlobalValue*> definitions, const llvm::Module& module) {
  const llvm::DenseSet<const llvm::GlobalValue*> isLeft(llvm::from_range, definitions);
  bool isTorn = false;
  forEachInseparablePair(module, [&](const llvm::GlobalValue& one, const llvm::GlobalValue& other) {
    isTorn |= isLeft.contains(&one) != isLeft.contains(&other);
  });
  return !isTorn;
}

void writeFunction(Emitter& out, const llvm::Function& function, std::optional<DebugInfo>& debugInfo) {
  using namespace llvm::ELF;
  Unit& unit = out.unit;
  if (asksForTooMuch(function)) return unit.giveUp();
  out.liveness.compute(function);
  if (unit.hasGivenUp()) return;
  allocate(function, out.liveness, out.frame);

  out.reset(function.getMaxBlockNumber());
  out.jumpTables.clear();
  out.rows.clear();
  out.returnAddresses.clear();
  writePrologue(out, function);
  writeBlocks(out, function);
  llvm::SmallVector<std::pair<const BasicBlock*, Label>> entrances;
  for (const BasicBlock& block : function)
    if (block.hasAddressTaken()) entrances.emplace_back(&block, entranceOf(out, block));
  Section& text = unit.sectionFor(function, ".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR);
  if (unit.hasGivenUp()) return;

  const Code code{text, out.finish(text, std::max(function.getAlign().valueOrOne(), llvm::Align(16))),
                  out.position()};
  unit.define(unit.symbolOf(function), text, code.offset, code.size);
  for (const auto& [block, label] : entrances)
    unit.define(unit.symbolOf(*block), text, code.offset + out.positionOf(label));
  writeJumpTables(out, function);
  writeCallEntries(out, code);
  if (function.needsUnwindTableEntry()) writeUnwindTable(out, code);
  if (debugInfo && function.getSubprogram()) debugInfo->addFunction(out, function, code);
}

} // namespace

bool emitObject(const llvm::Module& module, Relocation relocation, const EmitOptions& options,
                Fallback fallback, llvm::raw_ostream& out) {
  if (asksForTooMuch(module)) return false;
  Unit unit(module, relocation, options);
  Emitter emitter(unit);
  std::optional<DebugInfo> debugInfo;
  if (!module.debug_compile_units().empty()) debugInfo.emplace(module, unit);
  if (unit.hasGivenUp()) return false;
  for (const llvm::Function& function : module) {
    if (function.isDeclarationForLinker()) continue;
    const Activity activity([&](llvm::raw_ostream& text) { text << "in '" << function.getName() << "'"; });
    writeFunction(emitter, function, debugInfo);
    unit.finish(function);
  }
  writeData(module, unit);
  if (debugInfo) debugInfo->finish();
  if (unit.hasGivenUp()) return false;

  llvm::SmallString<0> rest;
  if (!unit.leftovers.empty() || !module.getModuleInlineAsm().empty()) {
    if (!areSelfContained(unit.leftovers, module) || assemblyDeclaresNames(module)) return false;
    rest = fallback(unit.leftovers);
    if (!rest.empty()) unit.absorb(rest);
  }
  unit.object.settle();
  unit.object.write(out);
  return true;
}

} // namespace trefoil::baseline
