#include "backend/baseline/unit.h"

#include "backend/elf/merge.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/StringSaver.h>

namespace trefoil::baseline {

using namespace llvm::ELF;
using llvm::dyn_cast;

SymbolId Unit::symbolOf(const llvm::GlobalValue& global) {
  const auto [entry, isNew] = symbols_.try_emplace(&global);
  if (!isNew) return entry->second;
  Symbol symbol;
  const bool isDefined = !global.isDeclarationForLinker();
  if (!global.hasPrivateLinkage() || global.isThreadLocal())
    symbol.name = llvm::GlobalValue::dropLLVMManglingEscape(global.getName());
  if (!global.hasLocalLinkage())
    symbol.binding = global.isWeakForLinker() && !global.hasCommonLinkage() ? STB_WEAK : STB_GLOBAL;
  if (isDefined) symbol.type = global.getValueType()->isFunctionTy() ? STT_FUNC : STT_OBJECT;
  if (isEmulated(global))
    symbol.name = llvm::StringSaver(names_).save(elf::EmulatedPrefix + symbol.name);
  else if (global.isThreadLocal())
    symbol.type = STT_TLS;
  if (isDefined || !options.forJit)
    symbol.visibility = global.hasHiddenVisibility()      ? STV_HIDDEN
                        : global.hasProtectedVisibility() ? STV_PROTECTED
                                                          : STV_DEFAULT;
  symbol.isFinal = global.isDSOLocal() && global.isStrongDefinitionForLinker();
  return entry->second = object.add(symbol);
}

SymbolId Unit::symbolOf(const llvm::BasicBlock& block) {
  const auto [entry, isNew] = symbols_.try_emplace(&block);
  return isNew ? entry->second = object.add({}) : entry->second;
}

SymbolId Unit::symbolNamed(llvm::StringRef name, uint8_t binding) {
  llvm::StringRef plain = name;
  plain.consume_front(elf::EmulatedPrefix);
  for (const std::string& spelling : {plain.str(), "\1" + plain.str()}) {
    const llvm::GlobalValue* own = module_.getNamedValue(spelling);
    if (!own || isEmulated(*own) != (plain != name)) continue;
    const SymbolId symbol = symbolOf(*own);
    if (object[symbol].name.empty()) object[symbol].name = own->getName();
    return symbol;
  }
  const auto [entry, isNew] = foreignSymbols_.try_emplace(name);
  if (isNew) entry->second = object.add({.name = entry->first(), .binding = binding, .isFinal = false});
  return entry->second;
}

void Unit::absorb(llvm::StringRef rest) {
  elf::absorb(object, rest, [&](llvm::StringRef name) { return symbolNamed(name, STB_WEAK); });
}

Linked Unit::evaluate(const llvm::Constant& constant) {
  if (const auto* global = dyn_cast<llvm::GlobalValue>(&constant)) {
    if (global->isThreadLocal()) giveUp();
    const bool mayBeFar =
        global->isDeclarationForLinker() && (options.forJit || global->hasExternalWeakLinkage());
    return {.symbol = symbolOf(*global), .isNear = global->isDSOLocal() && !mayBeFar};
  }
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(&constant); integer && integer->getBitWidth() <= 64)
    return {.offset = integer->getSExtValue()};
  if (constant.isNullValue() || llvm::isa<llvm::UndefValue>(constant)) return {};
  if (const auto* label = dyn_cast<llvm::BlockAddress>(&constant)) {
    if (llvm::is_contained(leftovers, label->getFunction())) giveUp();
    return {symbolOf(*label->getBasicBlock())};
  }

  const auto* expression = dyn_cast<llvm::ConstantExpr>(&constant);
  Linked result = expression ? evaluate(*expression->getOperand(0)) : Linked();
  const auto add = [&](uint64_t offset) { result.offset = static_cast<int64_t>(result.offset + offset); };
  switch (expression ? expression->getOpcode() : 0) {
  case llvm::Instruction::IntToPtr:
    if (expression->getOperand(0)->getType()->isIntegerTy(64)) return result;
    if (const auto* integer = dyn_cast<llvm::ConstantInt>(expression->getOperand(0));
        integer && integer->getBitWidth() < 64)
      return {.offset = static_cast<int64_t>(integer->getZExtValue())};
    break;
  case llvm::Instruction::PtrToInt:
  case llvm::Instruction::Trunc: return result;
  case llvm::Instruction::GetElementPtr:
    if (llvm::APInt offset(64, 0);
        llvm::cast<llvm::GEPOperator>(expression)->accumulateConstantOffset(layout, offset)) {
      add(offset.getZExtValue());
      return result;
    }
    break;
  case llvm::Instruction::Add:
  case llvm::Instruction::Sub: {
    const bool isSum = expression->getOpcode() == llvm::Instruction::Add;
    const Linked right = evaluate(*expression->getOperand(1));
    add(isSum ? right.offset : -static_cast<uint64_t>(right.offset));
    if (right.symbol == SymbolId::None) return result;
    if (isSum || right.origin != SymbolId::None || result.origin != SymbolId::None ||
        result.symbol == SymbolId::None)
      break;
    result.origin = right.symbol;
    return result;
  }
  default: break;
  }
  giveUp();
  return {};
}

Section& Unit::sectionFor(const llvm::GlobalObject& global, llvm::StringRef kind, uint32_t type,
                          uint64_t flags) {
  // Such names have types and flags of their own.
  if (global.getSection().starts_with("."))
    giveUp();
  else if (global.hasSection())
    return object.section(global.getSection(), {SHT_PROGBITS, flags});
  const bool isAlone = llvm::isa<llvm::Function>(global) ? options.functionSections : options.dataSections;
  return isAlone ? object.section((kind + "." + global.getName()).str(), {type, flags})
                 : object.section(kind, {type, flags});
}

void Unit::define(SymbolId symbol, const Section& section, uint64_t offset, uint64_t size) {
  Symbol& defined = object[symbol];
  defined.section = &section;
  defined.value = offset;
  defined.size = size;
}

} // namespace trefoil::baseline
