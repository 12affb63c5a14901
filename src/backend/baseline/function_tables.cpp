#include "backend/baseline/function_tables.h"

#include "target/call_entry.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/LEB128.h>

namespace trefoil::baseline {
namespace {

using namespace llvm::ELF;
using namespace llvm::dwarf;

constexpr uint8_t DwarfRbx = 3, DwarfRbp = 6, DwarfRsp = 7, DwarfReturnAddress = 16;

void appendRelative(Section& section, const Code& code, uint32_t offset) {
  section.fixups.push_back(
      {section.size(), static_cast<int64_t>(code.offset + offset), code.section.start, R_X86_64_PC32});
  section.append(int32_t{0});
}

/// A record of .eh_frame starts with its length, and is filled up with zeros, which do nothing.
void appendRecord(Section& section, llvm::function_ref<void()> appendContents) {
  const uint64_t start = section.grow(sizeof(uint32_t));
  appendContents();
  const uint64_t end = section.grow(0, llvm::Align(8));
  llvm::support::endian::write32le(&section.bytes[start], end - start - sizeof(uint32_t));
}

void appendCommonRecord(Section& section) {
  appendRecord(section, [&] {
    section.append(uint32_t{0});
    // The version, the augmentation, and the factors 1 and -8.
    section.appendBytes(
        {1, 'z', 'R', 0, 1, 0x78, DwarfReturnAddress, 1, uint8_t{DW_EH_PE_pcrel} | DW_EH_PE_sdata4});
    section.appendBytes({DW_CFA_def_cfa, DwarfRsp, 8, DW_CFA_offset | DwarfReturnAddress, 1});
  });
}

} // namespace

void writeJumpTables(Emitter& out, const llvm::Function& function) {
  for (const Emitter::JumpTable& table : out.jumpTables) {
    const std::string name =
        out.unit.options.functionSections ? ".rodata." + function.getName().str() : ".rodata";
    Section& section = out.unit.object.section(name, {SHT_PROGBITS, SHF_ALLOC});
    out.unit.define(table.symbol, section, section.grow(0, llvm::Align::Of<uint32_t>()));
    for (const Label target : table.targets) section.append(out.positionOf(target));
  }
}

void writeCallEntries(Emitter& out, const Code& code) {
  for (const auto& [call, returnAddress] : out.returnAddresses) {
    const CallEntry entry(call->getAttributes().getFnAttr(CallEntryAttribute).getValueAsString());
    Section& section = out.unit.object.section(
        entry.section, {SHT_PROGBITS, SHF_ALLOC | SHF_WRITE | SHF_LINK_ORDER, &code.section});
    appendRelative(section, code, returnAddress);
    section.append(out.frame.deadSlots.lookup(call));
    for (const uint32_t number : entry.numbers) section.append(number);
  }
}

/// It is exact everywhere but at the last instruction before a return or a tail call.
void writeUnwindTable(Emitter& out, const Code& code) {
  Section& section = out.unit.object.section(".eh_frame", {SHT_X86_64_UNWIND, SHF_ALLOC});
  if (section.bytes.empty()) appendCommonRecord(section);
  appendRecord(section, [&] {
    section.append(static_cast<uint32_t>(section.size())); // Back to the common record.
    appendRelative(section, code, 0);
    section.append(code.size);
    section.appendBytes({0, DW_CFA_advance_loc | 1, DW_CFA_def_cfa_offset, 16, DW_CFA_offset | DwarfRbp, 2});
    section.appendBytes({DW_CFA_advance_loc | 3, DW_CFA_def_cfa_register, DwarfRbp});
    if (out.frame.saved.empty()) return;
    section.appendBytes({DW_CFA_advance_loc4});
    section.append(out.prologueSize - 4);
    llvm::raw_svector_ostream stream(section.bytes);
    for (const auto& [reg, offset] : out.frame.saved) {
      stream << static_cast<char>(DW_CFA_offset | (reg == Reg::Rbx ? DwarfRbx : static_cast<uint8_t>(reg)));
      llvm::encodeULEB128((16 - offset) / 8, stream);
    }
  });
}

} // namespace trefoil::baseline
