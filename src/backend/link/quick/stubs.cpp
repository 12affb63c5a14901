#include "backend/link/quick/stubs.h"

namespace trefoil::quick {
namespace {

using namespace llvm::ELF;

constexpr uint64_t StubSize = 16;
/// The address of .dynamic, and two that the loader sets: what it calls the program, and its own entry.
constexpr uint64_t ReservedSlotCount = 3;

class CodeWriter {
public:
  CodeWriter(const OutputSection& section, char* image) : image_(image), address_(section.address) {}

  uint64_t address() const { return address_; }
  void pushFrom(uint64_t slot) { writeRelative({0xff, 0x35}, slot); }
  void jumpThrough(uint64_t slot) { writeRelative({0xff, 0x25}, slot); }
  void jump(uint64_t target) { writeRelative({0xe9}, target); }
  void push(uint32_t number) { write({0x68}, number); }
  void alignForStub() { address_ = llvm::alignTo(address_, StubSize); }

private:
  void write(std::initializer_list<uint8_t> opcode, uint32_t operand) {
    llvm::support::endian::write32le(llvm::copy(opcode, image_ + address_), operand);
    address_ += opcode.size() + sizeof operand;
  }
  void writeRelative(std::initializer_list<uint8_t> opcode, uint64_t target) {
    write(opcode, target - (address_ + opcode.size() + sizeof(uint32_t)));
  }

  char* image_;
  uint64_t address_;
};

} // namespace

void Stubs::need(Symbol& function) {
  if (function.stub != Symbol::NoSlot) return;
  function.stub = functions_.size();
  functions_.push_back(&function);
}

void Stubs::addTo(Layout& layout, bool bindsAtStart) {
  const uint64_t count = functions_.size();
  if (count == 0) return;
  relocations =
      &layout.add({".rela.plt", SHT_RELA, SHF_ALLOC, 8, count * sizeof(Elf64_Rela), sizeof(Elf64_Rela)});
  code_ = &layout.add(
      {".plt", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, StubSize, (count + 1) * StubSize, StubSize});
  slots_ =
      &layout.add({".got.plt", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, 8, (count + ReservedSlotCount) * 8, 8});
  slots_->isSetOnlyAtStart = bindsAtStart;
}

uint64_t Stubs::addressFor(const Symbol& function) const {
  return code_->address + (function.stub + 1) * StubSize;
}

void Stubs::write(char* image, const OutputSection& directory) const {
  if (!code_) return;
  auto* words = slots_->in<uint64_t>(image);
  words[0] = directory.address;
  CodeWriter out(*code_, image);
  out.pushFrom(slots_->address + 8);
  out.jumpThrough(slots_->address + 16);
  out.alignForStub();
  for (const auto [index, function] : llvm::enumerate(functions_)) {
    const uint64_t slot = slots_->address + (ReservedSlotCount + index) * 8;
    out.jumpThrough(slot);
    words[ReservedSlotCount + index] = out.address();
    out.push(index);
    out.jump(code_->address);
    relocations->in<Elf64_Rela>(image)[index] = {
        slot, uint64_t{function->dynamicIndex} << 32 | R_X86_64_JUMP_SLOT, 0};
  }
}

} // namespace trefoil::quick
