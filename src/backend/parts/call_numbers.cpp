#include "backend/parts/call_numbers.h"

#include "target/call_entry.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Object/ELF.h>

namespace trefoil::parts {

void CallNumbers::takeFrom(llvm::Module& part) {
  llvm::DenseMap<uint64_t, uint32_t> standIns;
  for (llvm::Function& function : part)
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (!call || !call->getAttributes().hasFnAttr(CallEntryAttribute)) continue;
      const CallEntry entry(call->getAttributes().getFnAttr(CallEntryAttribute).getValueAsString());
      numbersPerEntry_[entry.section] = entry.numbers.size();
      std::string value = entry.section.str();
      for (const uint32_t number : entry.numbers) {
        const auto [known, isNew] = standIns.try_emplace(number, numbers_.size());
        if (isNew) numbers_.push_back(number);
        value += " " + std::to_string(known->second);
      }
      call->addFnAttr(llvm::Attribute::get(part.getContext(), CallEntryAttribute, value));
    }
}

void CallNumbers::restoreIn(llvm::MutableArrayRef<char> object) const {
  namespace endian = llvm::support::endian;
  constexpr size_t NumbersOffset = sizeof(int32_t) + sizeof(uint64_t);
  if (numbers_.empty()) return;
  const auto file = llvm::cantFail(llvm::object::ELF64LEFile::create({object.data(), object.size()}));
  for (const auto& section : llvm::cantFail(file.sections())) {
    const size_t count = numbersPerEntry_.lookup(llvm::cantFail(file.getSectionName(section)));
    if (count == 0) continue;
    const size_t entrySize = NumbersOffset + count * sizeof(uint32_t);
    for (size_t entry = 0; entry < section.sh_size; entry += entrySize)
      for (size_t offset = NumbersOffset; offset < entrySize; offset += sizeof(uint32_t)) {
        char* number = &object[section.sh_offset + entry + offset];
        endian::write32le(number, numbers_[endian::read32le(number)]);
      }
  }
}

} // namespace trefoil::parts
