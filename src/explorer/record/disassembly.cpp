#include "explorer/record/disassembly.h"

#include "backend/registry.h"
#include "explorer/record/assembly.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrAnalysis.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/TargetSelect.h>

#include <map>

namespace trefoil::explorer {
namespace {

namespace elf = llvm::object;
using llvm::cantFail; // The object was made a moment ago.

/// A section's index, and an offset in it.
using Address = std::pair<uint64_t, uint64_t>;

struct Instruction {
  std::string text;
  uint64_t size;
  std::optional<uint64_t> target; ///< Of a direct jump or call.
};

class Decoder {
public:
  Decoder(const llvm::Target& target, const llvm::Triple& triple)
      : registers_(target.createMCRegInfo(triple)),
        syntax_(target.createMCAsmInfo(*registers_, triple, options_)),
        processor_(target.createMCSubtargetInfo(triple, "", "")), instructions_(target.createMCInstrInfo()),
        context_(triple, syntax_.get(), registers_.get(), processor_.get()),
        disassembler_(target.createMCDisassembler(*processor_, context_)),
        analysis_(target.createMCInstrAnalysis(instructions_.get())),
        printer_(target.createMCInstPrinter(triple, 0, *syntax_, *instructions_, *registers_)) {}

  Instruction decode(llvm::ArrayRef<uint8_t> section, uint64_t offset) const {
    llvm::MCInst decoded;
    Instruction instruction{"", 0};
    if (disassembler_->getInstruction(decoded, instruction.size, section.drop_front(offset), offset,
                                      llvm::nulls()) != llvm::MCDisassembler::Success)
      return {".byte\t" + std::to_string(section[offset]), 1};
    llvm::raw_string_ostream out(instruction.text);
    printer_->printInst(&decoded, offset, "", *processor_, out);
    if (uint64_t target = 0; analysis_->evaluateBranch(decoded, offset, instruction.size, target))
      instruction.target = target;
    return instruction;
  }

private:
  llvm::MCTargetOptions options_;
  std::unique_ptr<llvm::MCRegisterInfo> registers_;
  std::unique_ptr<llvm::MCAsmInfo> syntax_;
  std::unique_ptr<llvm::MCSubtargetInfo> processor_;
  std::unique_ptr<llvm::MCInstrInfo> instructions_;
  llvm::MCContext context_;
  std::unique_ptr<llvm::MCDisassembler> disassembler_;
  std::unique_ptr<llvm::MCInstrAnalysis> analysis_;
  std::unique_ptr<llvm::MCInstPrinter> printer_;
};

void setOperand(Instruction& instruction, llvm::StringRef operand) {
  instruction.text = (llvm::StringRef(instruction.text).rsplit('\t').first + "\t" + operand).str();
}

class ObjectReader {
public:
  ObjectReader(const elf::ELFObjectFileBase& object, const Decoder& decoder) : decoder_(decoder) {
    for (const elf::SectionRef& section : object.sections())
      if (const auto patched = cantFail(section.getRelocatedSection()); patched != object.section_end())
        for (const elf::ELFRelocationRef relocation : section.relocations())
          relocations_.emplace(Address{patched->getIndex(), relocation.getOffset()}, relocation);
    for (const elf::ELFSymbolRef& symbol : object.symbols())
      if (symbol.getELFType() == llvm::ELF::STT_FUNC && symbol.getSize() != 0)
        functions.emplace(Address{cantFail(symbol.getSection())->getIndex(), cantFail(symbol.getValue())},
                          symbol);
    const std::unique_ptr<llvm::DWARFContext> dwarf = llvm::DWARFContext::create(object);
    for (const std::unique_ptr<llvm::DWARFUnit>& unit : dwarf->compile_units())
      if (const llvm::DWARFDebugLine::LineTable* table = dwarf->getLineTableForUnit(unit.get()))
        for (const llvm::DWARFDebugLine::Row& row : table->Rows)
          if (!row.EndSequence) lines_[{row.Address.SectionIndex, row.Address.Address}] = row.Line;
  }

  void addCode(const elf::ELFSymbolRef& function, OriginId functionOrigin, std::vector<Line>& lines) const {
    const elf::SectionRef section = *cantFail(function.getSection());
    const llvm::ArrayRef<uint8_t> bytes = llvm::arrayRefFromStringRef(cantFail(section.getContents()));
    const uint64_t begin = cantFail(function.getValue());
    std::map<uint64_t, Instruction> code;
    std::map<uint64_t, std::string> labels;
    for (uint64_t offset = begin; offset < begin + function.getSize(); offset += code[offset].size) {
      Instruction& instruction = code[offset] = decoder_.decode(bytes, offset);
      nameSymbol(instruction, {section.getIndex(), offset});
      if (instruction.target) labels[*instruction.target];
    }
    for (const auto [index, label] : llvm::enumerate(labels)) label.second = ".L" + std::to_string(index + 1);

    OriginId origin = functionOrigin;
    for (auto& [offset, instruction] : code) {
      if (const auto row = lines_.find({section.getIndex(), offset}); row != lines_.end())
        origin = originOfLine(row->second, functionOrigin);
      if (labels.contains(offset)) lines.push_back({labels[offset] + ":"});
      if (instruction.target) setOperand(instruction, labels[*instruction.target]);
      lines.push_back({alignInstruction(instruction.text), origin});
    }
  }

  std::map<Address, elf::ELFSymbolRef> functions;

private:
  /// Puts in the symbol that the instruction refers to, if any. Its `target` stays only if that is a label.
  void nameSymbol(Instruction& instruction, Address address) const {
    const Address end{address.first, address.second + instruction.size};
    std::string name;
    if (const auto found = relocations_.lower_bound(address);
        found != relocations_.end() && found->first < end) {
      const elf::ELFRelocationRef& relocation = found->second;
      const bool isRelative = instruction.target || llvm::StringRef(instruction.text).contains("(%rip)");
      // A relative addend counts from the field, but the processor from the end of the instruction.
      const int64_t offset =
          cantFail(relocation.getAddend()) + (isRelative ? end.second - relocation.getOffset() : 0);
      name = cantFail(relocation.getSymbol()->getName());
      if (relocation.getType() == llvm::ELF::R_X86_64_GOTPCREL ||
          relocation.getType() == llvm::ELF::R_X86_64_GOTPCRELX ||
          relocation.getType() == llvm::ELF::R_X86_64_REX_GOTPCRELX)
        name += "@GOTPCREL";
      if (offset != 0) name += (offset > 0 ? "+" : "") + std::to_string(offset);
    } else if (const auto callee = functions.find({address.first, instruction.target.value_or(UINT64_MAX)});
               callee != functions.end()) {
      name = cantFail(callee->second.getName());
    } else {
      return;
    }
    if (std::exchange(instruction.target, std::nullopt))
      setOperand(instruction, name);
    else if (const size_t base = instruction.text.find("(%rip)"); base != std::string::npos)
      instruction.text.insert(base, name);
    else
      instruction.text += "  # " + name;
  }

  const Decoder& decoder_;
  std::map<Address, elf::ELFRelocationRef> relocations_;
  std::map<Address, uint32_t> lines_;
};

} // namespace

Listing disassemble(llvm::StringRef object, const Target& target, const OwnFunctions& own,
                    llvm::function_ref<llvm::StringRef(llvm::StringRef)> noteFor) {
  const auto file = cantFail(elf::ObjectFile::createELFObjectFile({object, "baseline"}));
  const llvm::Target& machine = registeredTarget(target.triple);
  [[maybe_unused]] static const bool IsRegistered = (LLVMInitializeX86Disassembler(), true);
  const Decoder decoder(machine, target.triple);
  const ObjectReader reader(llvm::cast<elf::ELFObjectFileBase>(*file), decoder);

  Listing listing;
  for (const elf::ELFSymbolRef& function : llvm::make_second_range(reader.functions)) {
    const llvm::StringRef symbol = cantFail(function.getName());
    if (!own.contains(symbol)) continue;
    std::vector<Line> lines{{symbol.str() + ":", own.lookup(symbol)}};
    if (const llvm::StringRef note = noteFor(symbol); !note.empty()) lines.push_back({"  # " + note.str()});
    reader.addCode(function, own.lookup(symbol), lines);
    listing.addFunction(symbol, std::move(lines), /*isOwn=*/true);
  }
  return listing;
}

} // namespace trefoil::explorer
