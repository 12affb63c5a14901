#include "backend/parts/line_restoration.h"

#include "backend/elf/merge.h"
#include "support/line_stand_ins.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/LEB128.h>

namespace trefoil::parts {
namespace {

using namespace llvm::dwarf;
namespace endian = llvm::support::endian;

/// Copies the tables of a .debug_line, but for how their rows get from one line to the next.
class TableRewriter {
public:
  TableRewriter(elf::Section& section, const LineStandIns& standIns)
      : section_(section), standIns_(standIns), old_(std::exchange(section.bytes, {})) {
    std::ranges::sort(section.fixups, {}, &elf::Fixup::offset);
  }

  /// Returns where each table has moved to.
  llvm::DenseMap<int64_t, int64_t> run() {
    llvm::DenseMap<int64_t, int64_t> moves;
    while (next_ < old_.size()) {
      const size_t start = section_.size();
      const size_t end = next_ + sizeof(uint32_t) + endian::read32le(&old_[next_]);
      moves[static_cast<int64_t>(next_)] = static_cast<int64_t>(start);
      copyHeader();
      while (next_ < end) rewriteInstruction();
      endian::write32le(&section_.bytes[start], section_.size() - start - sizeof(uint32_t));
    }
    return moves;
  }

private:
  const uint8_t* at(size_t offset) const { return reinterpret_cast<const uint8_t*>(old_.data()) + offset; }

  void copy(size_t count) {
    for (; nextFixup_ < section_.fixups.size() && section_.fixups[nextFixup_].offset < next_ + count;
         ++nextFixup_)
      section_.fixups[nextFixup_].offset += section_.size() - next_;
    section_.bytes.append(at(next_), at(next_ + count));
    next_ += count;
  }

  uint64_t copyNumber() {
    unsigned size = 0;
    const uint64_t number = llvm::decodeULEB128(at(next_), &size);
    copy(size);
    return number;
  }

  void copyHeader() {
    const uint16_t version = endian::read16le(at(next_ + sizeof(uint32_t)));
    copy(version >= 5 ? 8 : 6);
    const uint8_t* sizes = at(next_ + sizeof(uint32_t) + (version >= 4 ? 3 : 2));
    lineBase_ = static_cast<int8_t>(sizes[0]);
    lineRange_ = sizes[1];
    firstSpecial_ = sizes[2];
    operandCounts_ = sizes + 2;
    copy(sizeof(uint32_t) + endian::read32le(at(next_)));
  }

  void rewriteInstruction() {
    const uint8_t opcode = *at(next_);
    if (opcode >= firstSpecial_) {
      ++next_;
      standIn_ += lineBase_ + (opcode - firstSpecial_) % lineRange_;
      return addRow((opcode - firstSpecial_) / lineRange_);
    }
    switch (opcode) {
    case DW_LNS_copy: ++next_; return addRow(0);
    case DW_LNS_advance_line: {
      unsigned size = 0;
      standIn_ += llvm::decodeSLEB128(at(next_ + 1), &size);
      next_ += 1 + size;
      return;
    }
    case DW_LNS_fixed_advance_pc: return copy(1 + sizeof(uint16_t));
    case DW_LNS_extended_op: {
      copy(1);
      const uint64_t size = copyNumber();
      if (*at(next_) == DW_LNE_end_sequence) standIn_ = line_ = 1;
      return copy(size);
    }
    default:
      copy(1);
      for (unsigned operand = 0; operand < operandCounts_[opcode]; ++operand) copyNumber();
    }
  }

  void addRow(int advance) {
    llvm::raw_svector_ostream out(section_.bytes);
    const int64_t line = standIns_.lineOf(standIn_);
    int64_t step = line - std::exchange(line_, line);
    if (step < lineBase_ || step >= lineBase_ + lineRange_) {
      out << static_cast<char>(DW_LNS_advance_line);
      llvm::encodeSLEB128(std::exchange(step, 0), out);
    }
    const auto special = [&] { return firstSpecial_ + advance * lineRange_ + (step - lineBase_); };
    if (special() > UINT8_MAX) {
      out << static_cast<char>(DW_LNS_advance_pc);
      llvm::encodeULEB128(std::exchange(advance, 0), out);
    }
    out << static_cast<char>(special());
  }

  elf::Section& section_;
  const LineStandIns& standIns_;
  const llvm::SmallVector<char, 0> old_;
  size_t next_ = 0, nextFixup_ = 0;
  int lineBase_ = 0, lineRange_ = 1, firstSpecial_ = 0;
  const uint8_t* operandCounts_ = nullptr; ///< By opcode.
  int64_t standIn_ = 1, line_ = 1;         ///< The register of the old table, and of the new.
};

} // namespace

void restoreLinesOfEntries(llvm::MutableArrayRef<char> object, const LineStandIns& standIns) {
  const auto file =
      llvm::cantFail(llvm::object::ObjectFile::createELFObjectFile({{object.data(), object.size()}, ""}));
  // The entries can be found without the relocations, though LLVM then misses their strings.
  const auto dwarf = llvm::DWARFContext::create(*file, llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                                nullptr, "", llvm::consumeError, llvm::consumeError);
  for (const auto& unit : dwarf->compile_units()) {
    char* section = &object[unit->getInfoSection().Data.data() - object.data()];
    for (const llvm::DWARFDebugInfoEntry& entry : unit->dies()) {
      const llvm::DWARFAbbreviationDeclaration* shape = entry.getAbbreviationDeclarationPtr();
      if (!shape) continue;
      for (const auto [index, attribute] : llvm::enumerate(shape->attributes())) {
        if (attribute.Form != DW_FORM_data4 ||
            (attribute.Attr != DW_AT_decl_line && attribute.Attr != DW_AT_call_line))
          continue;
        char* number = section + shape->getAttributeOffsetFromIndex(index, entry.getOffset(), *unit);
        endian::write32le(number, standIns.lineOf(endian::read32le(number)));
      }
    }
  }
}

void restoreLineTables(elf::ObjectFile& object, const LineStandIns& standIns) {
  elf::Section& tables = object.section(".debug_line", {llvm::ELF::SHT_PROGBITS, 0});
  const llvm::DenseMap<int64_t, int64_t> moves = TableRewriter(tables, standIns).run();
  for (elf::Fixup& fixup : object.section(".debug_info", {llvm::ELF::SHT_PROGBITS, 0}).fixups)
    if (fixup.symbol == tables.start) fixup.addend = moves.at(fixup.addend);
}

void restoreLines(llvm::MutableArrayRef<char> object, llvm::StringRef sourceName,
                  const LineStandIns& standIns, llvm::raw_ostream& out) {
  restoreLinesOfEntries(object, standIns);
  elf::ObjectFile copy(sourceName);
  elf::absorb(copy, {object.data(), object.size()},
              [&](llvm::StringRef name) { return copy.add({.name = name, .binding = llvm::ELF::STB_WEAK}); });
  restoreLineTables(copy, standIns);
  copy.write(out);
}

} // namespace trefoil::parts
