#include "backend/baseline/debug/entries.h"

#include <llvm/Support/Endian.h>
#include <llvm/Support/LEB128.h>

namespace trefoil::baseline {

using namespace llvm::dwarf;
using namespace llvm::ELF;

void appendUnsigned(llvm::SmallVectorImpl<char>& bytes, uint64_t number) {
  uint8_t encoded[10];
  bytes.append(encoded, encoded + llvm::encodeULEB128(number, encoded));
}

void appendSigned(llvm::SmallVectorImpl<char>& bytes, int64_t number) {
  uint8_t encoded[10];
  bytes.append(encoded, encoded + llvm::encodeSLEB128(number, encoded));
}

void appendAddress(Section& section, SymbolId symbol, int64_t addend, unsigned size) {
  section.fixups.push_back({section.grow(size), addend, symbol, size == 8 ? R_X86_64_64 : R_X86_64_32});
}

Entries::Entries(ObjectFile& object)
    : info_(object.section(".debug_info", {SHT_PROGBITS, 0})),
      abbreviations_(object.section(".debug_abbrev", {SHT_PROGBITS, 0})) {
  info_.grow(sizeof(uint32_t));
  info_.append(DwarfVersion);
  appendAddress(info_, abbreviations_.start, 0, 4);
  info_.append(uint8_t{8});
}

void Entries::begin(Tag tag, bool hasChildren, const llvm::DINode* node) {
  endEntry();
  entryStart_ = info_.grow(1); // For the code of its abbreviation, which is known only at its end.
  if (node) offsets_.try_emplace(node, entryStart_);
  appendUnsigned(shape_, tag);
  shape_.push_back(static_cast<char>(hasChildren));
}

void Entries::endEntry() {
  if (shape_.empty()) return;
  const auto [known, isNew] = codes_.try_emplace(shape_, codes_.size() + 1);
  if (isNew) {
    appendUnsigned(abbreviations_.bytes, known->second);
    abbreviations_.bytes.append(shape_);
    abbreviations_.grow(2);
  }
  if (const unsigned extra = llvm::getULEB128Size(known->second) - 1; extra != 0) {
    info_.bytes.insert(&info_.bytes[entryStart_], extra, 0);
    for (auto fixup = info_.fixups.rbegin(); fixup->offset > entryStart_; ++fixup) fixup->offset += extra;
    for (auto use = references_.rbegin(); use != references_.rend() && use->first > entryStart_; ++use)
      use->first += extra;
  }
  llvm::encodeULEB128(known->second, reinterpret_cast<uint8_t*>(&info_.bytes[entryStart_]));
  shape_.clear();
}

void Entries::endChildren() {
  endEntry();
  info_.grow(1);
}

void Entries::declare(Attribute attribute, Form form) {
  appendUnsigned(shape_, attribute);
  shape_.push_back(static_cast<char>(form));
}

void Entries::text(Attribute attribute, llvm::StringRef value) {
  if (value.empty()) return;
  declare(attribute, DW_FORM_string);
  info_.appendText(value);
}

void Entries::flag(Attribute attribute, bool value) {
  if (value) declare(attribute, DW_FORM_flag_present);
}

void Entries::reference(Attribute attribute, const llvm::DINode* node) {
  if (!node) return;
  declare(attribute, DW_FORM_ref4);
  references_.emplace_back(info_.grow(sizeof(uint32_t)), node);
}

void Entries::number(Attribute attribute, uint64_t value) {
  declare(attribute, DW_FORM_udata);
  appendUnsigned(info_.bytes, value);
}

void Entries::signedNumber(Attribute attribute, int64_t value) {
  declare(attribute, DW_FORM_sdata);
  appendSigned(info_.bytes, value);
}

void Entries::address(Attribute attribute, SymbolId symbol, int64_t addend) {
  declare(attribute, DW_FORM_addr);
  if (symbol == SymbolId::None)
    info_.append(addend);
  else
    appendAddress(info_, symbol, addend);
}

size_t Entries::offsetInto(Attribute attribute, const Section& section, uint64_t offset) {
  declare(attribute, DW_FORM_sec_offset);
  appendAddress(info_, section.start, static_cast<int64_t>(offset), 4);
  return info_.fixups.size() - 1;
}

void Entries::expression(Attribute attribute, llvm::StringRef operations) {
  declare(attribute, DW_FORM_exprloc);
  appendUnsigned(info_.bytes, operations.size());
  info_.bytes.append(operations.begin(), operations.end());
}

void Entries::locationOf(SymbolId variable, bool isThreadLocal) {
  declare(DW_AT_location, DW_FORM_exprloc);
  info_.appendBytes({static_cast<uint8_t>(9 + isThreadLocal),
                     static_cast<uint8_t>(isThreadLocal ? DW_OP_const8u : DW_OP_addr)});
  info_.fixups.push_back({info_.grow(8), 0, variable, isThreadLocal ? R_X86_64_DTPOFF64 : R_X86_64_64});
  if (isThreadLocal) info_.appendBytes({DW_OP_GNU_push_tls_address});
}

const llvm::DINode* Entries::nextMissing() {
  while (checkedCount_ < references_.size())
    if (const llvm::DINode* node = references_[checkedCount_++].second; !has(node)) return node;
  return nullptr;
}

void Entries::finish() {
  using llvm::support::endian::write32le;
  for (const auto& [place, node] : references_) write32le(&info_.bytes[place], offsets_.lookup(node));
  write32le(info_.bytes.data(), info_.size() - sizeof(uint32_t));
  abbreviations_.grow(1);
}

} // namespace trefoil::baseline
