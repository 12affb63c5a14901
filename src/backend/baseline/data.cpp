#include "backend/baseline/data.h"

#include <llvm/IR/Constants.h>
#include <llvm/Support/FormatVariadic.h>

namespace trefoil::baseline {
namespace {

using namespace llvm::ELF;
using llvm::cast;
using llvm::dyn_cast;

void writeLinked(Unit& unit, Linked value, Section& section, uint64_t offset, uint64_t size) {
  if (value.origin != SymbolId::None) {
    const Symbol& end = unit.object[value.symbol];
    const Symbol& origin = unit.object[value.origin];
    if (!end.section || end.section != origin.section || !end.isFinal || !origin.isFinal)
      return unit.giveUp();
    value = {.offset = value.offset + static_cast<int64_t>(end.value - origin.value)};
  }
  if (size > sizeof(uint64_t) || (value.symbol != SymbolId::None && size != sizeof(uint64_t)))
    unit.giveUp();
  else if (value.symbol == SymbolId::None)
    std::memcpy(&section.bytes[offset], &value.offset, size);
  else
    section.fixups.push_back({offset, value.offset, value.symbol, R_X86_64_64});
}

/// Into bytes that are zero.
void writeConstant(Unit& unit, const llvm::Constant& constant, Section& section, uint64_t offset) {
  if (llvm::isa<llvm::ConstantAggregateZero, llvm::UndefValue, llvm::ConstantPointerNull>(constant)) return;
  llvm::Type* type = constant.getType();
  const auto writeBits = [&](const llvm::APInt& bits) {
    std::memcpy(&section.bytes[offset], bits.getRawData(), llvm::divideCeil(bits.getBitWidth(), 8));
  };
  if (const auto* plain = dyn_cast<llvm::ConstantDataSequential>(&constant)) {
    llvm::copy(plain->getRawDataValues(), section.bytes.begin() + offset);
  } else if (type->isVectorTy()) {
    unit.giveUp();
  } else if (const auto* integer = dyn_cast<llvm::ConstantInt>(&constant)) {
    writeBits(integer->getValue());
  } else if (const auto* real = dyn_cast<llvm::ConstantFP>(&constant)) {
    writeBits(real->getValue().bitcastToAPInt());
  } else if (auto* record = dyn_cast<llvm::StructType>(type)) {
    for (const auto [member, place] :
         llvm::zip(constant.operand_values(), unit.layout.getStructLayout(record)->getMemberOffsets()))
      writeConstant(unit, *cast<llvm::Constant>(member), section, offset + place);
  } else if (type->isArrayTy()) {
    const uint64_t stride = unit.layout.getTypeAllocSize(type->getArrayElementType());
    for (const auto [index, element] : llvm::enumerate(constant.operand_values()))
      writeConstant(unit, *cast<llvm::Constant>(element), section, offset + index * stride);
  } else {
    writeLinked(unit, unit.evaluate(constant), section, offset, unit.layout.getTypeStoreSize(type));
  }
}

Section& sectionOf(Unit& unit, const llvm::GlobalVariable& variable) {
  constexpr uint64_t Writable = SHF_ALLOC | SHF_WRITE;
  const llvm::Constant& contents = *variable.getInitializer();
  const bool isBlank = contents.isNullValue() || llvm::isa<llvm::UndefValue>(contents);
  const uint32_t type = isBlank ? SHT_NOBITS : SHT_PROGBITS;
  if (unit.isEmulated(variable)) return unit.sectionFor(variable, ".data", SHT_PROGBITS, Writable);
  if (variable.isThreadLocal())
    return unit.sectionFor(variable, isBlank ? ".tbss" : ".tdata", type, Writable | SHF_TLS);
  if (!variable.isConstant()) return unit.sectionFor(variable, isBlank ? ".bss" : ".data", type, Writable);
  return contents.needsRelocation() ? unit.sectionFor(variable, ".data.rel.ro", SHT_PROGBITS, Writable)
                                    : unit.sectionFor(variable, ".rodata", SHT_PROGBITS, SHF_ALLOC);
}

void writeVariable(Unit& unit, const llvm::GlobalVariable& variable) {
  const SymbolId symbol = unit.symbolOf(variable);
  // Two objects must not have one address.
  const uint64_t size = std::max<uint64_t>(unit.layout.getTypeAllocSize(variable.getValueType()), 1);
  const llvm::Align alignment = unit.layout.getPreferredAlign(&variable);
  if (variable.hasCommonLinkage()) {
    Symbol& common = unit.object[symbol];
    common.isCommon = true;
    common.value = alignment.value();
    common.size = size;
    return;
  }
  Section& section = sectionOf(unit, variable);
  const uint64_t sizeBefore = section.size();
  // Users walk a section that they have named as an array.
  const uint64_t offset = section.grow(
      variable.hasSection() ? unit.layout.getTypeAllocSize(variable.getValueType()) : size, alignment);
  if (section.type != SHT_NOBITS) writeConstant(unit, *variable.getInitializer(), section, offset);
  if (unit.hasGivenUp()) return section.truncate(sizeBefore);
  if (!unit.isEmulated(variable)) return unit.define(symbol, section, offset, size);

  // libgcc's record: the size, the alignment, a word for its own use, and the first value.
  const uint64_t record = section.grow(0, llvm::Align::Of<uint64_t>());
  section.append(std::array<uint64_t, 4>{size, alignment.value()});
  section.fixups.push_back({record + 24, static_cast<int64_t>(offset), section.start, R_X86_64_64});
  unit.define(symbol, section, record, section.size() - record);
}

/// Each entry is a priority, a function, and perhaps data that it belongs to.
void writeCallList(Unit& unit, const llvm::GlobalVariable& list, llvm::StringRef name, uint32_t type) {
  constexpr uint64_t DefaultPriority = 65535;
  for (const llvm::Value* entry : list.getInitializer()->operand_values())
    if (!cast<llvm::Constant>(entry)->getAggregateElement(2)->isNullValue()) return unit.giveUp();
  for (const llvm::Value* each : list.getInitializer()->operand_values()) {
    const auto& entry = *cast<llvm::Constant>(each);
    const uint64_t priority = cast<llvm::ConstantInt>(entry.getAggregateElement(0U))->getZExtValue();
    if (entry.getAggregateElement(1)->isNullValue()) return;
    Section& section = unit.object.section(
        priority == DefaultPriority ? name.str() : llvm::formatv("{0}.{1}", name, priority).str(),
        {type, SHF_ALLOC | SHF_WRITE});
    writeConstant(unit, *entry.getAggregateElement(1), section,
                  section.grow(sizeof(uint64_t), llvm::Align::Of<uint64_t>()));
  }
}

void writeAlias(Unit& unit, const llvm::GlobalAlias& alias) {
  const Linked target = unit.evaluate(*alias.getAliasee());
  if (unit.hasGivenUp() || target.symbol == SymbolId::None || !unit.object[target.symbol].section)
    return unit.giveUp();
  const Symbol original = unit.object[target.symbol];
  const uint64_t size = alias.getValueType()->isSized()
                            ? unit.layout.getTypeAllocSize(alias.getValueType()).getFixedValue()
                            : original.size;
  unit.define(unit.symbolOf(alias), *original.section, original.value + target.offset, size);
}

} // namespace

void writeData(const llvm::Module& module, Unit& unit) {
  for (const llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclarationForLinker() || variable.getName() == "llvm.compiler.used") continue;
    if (variable.getName() == "llvm.global_ctors")
      writeCallList(unit, variable, ".init_array", SHT_INIT_ARRAY);
    else if (variable.getName() == "llvm.global_dtors")
      writeCallList(unit, variable, ".fini_array", SHT_FINI_ARRAY);
    else if (variable.hasAppendingLinkage())
      unit.giveUp();
    else
      writeVariable(unit, variable);
    unit.finish(variable);
  }
  for (const llvm::GlobalAlias& alias : module.aliases()) {
    writeAlias(unit, alias);
    unit.finish(alias);
  }
}

} // namespace trefoil::baseline
