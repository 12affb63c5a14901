#include "c/check/record_layout.h"

#include <llvm/Support/MathExtras.h>

namespace trefoil::c {
namespace {

uint32_t effectiveAlignment(const Field& field, uint32_t packing) {
  // No packing weakens a bit-field of width 0.
  if (field.isBitField && field.width == 0) return std::max(field.alignment, field.type->alignment());
  // For a bit-field's alignment, `#pragma pack` overrides the attribute.
  const bool isPacked = field.isPacked && !(field.isBitField && packing);
  const uint32_t alignment = std::max(field.alignment, isPacked ? 1 : field.type->alignment());
  return packing ? std::min(alignment, packing) : alignment;
}

/// The first bit of a bit-field that would follow bit `next`.
uint64_t placeBitField(const Field& field, uint64_t next, uint32_t packing) {
  const uint64_t natural = uint64_t{std::max(field.type->alignment(), field.alignment)} * 8;
  if (field.width == 0) return llvm::alignTo(next, natural);
  const bool straddles = next % natural + field.width > field.type->size() * 8;
  if (straddles && !field.isPacked && !packing) return llvm::alignTo(next, natural);
  return field.alignment && (!packing || field.alignment <= packing)
             ? llvm::alignTo(next, uint64_t{field.alignment} * 8)
             : next;
}

/// Chooses the bytes that are loaded and stored to reach each of a run of adjacent bit-fields. Neighbours
/// share a unit of up to 8 bytes, so that the optimiser can join their accesses. A unit never reaches
/// `limit`, where the next member begins, since another thread may be writing to that.
void chooseUnits(llvm::MutableArrayRef<Field> run, uint64_t limit) {
  const auto endByte = [](const Field& field) {
    return field.offset + llvm::divideCeil(field.firstBit + field.width, 8);
  };
  while (!run.empty()) {
    const uint64_t start = run[0].offset;
    size_t count = 1;
    while (count < run.size() && endByte(run[count]) - start <= 8) ++count;
    uint64_t size = endByte(run[count - 1]) - start;
    if (start + llvm::bit_ceil(size) <= limit) size = llvm::bit_ceil(size);
    for (Field& field : run.take_front(count)) {
      field.firstBit += (field.offset - start) * 8;
      field.offset = start;
      field.unitSize = size;
    }
    run = run.drop_front(count);
  }
}

void chooseAllUnits(const Tag& tag, llvm::MutableArrayRef<Field> fields) {
  const bool isUnion = tag.keyword == TokenKind::Union;
  for (size_t first = 0; first < fields.size(); ++first) {
    if (fields[first].width == 0) continue;
    size_t end = first + 1;
    while (!isUnion && end < fields.size() && fields[end].width != 0) ++end;
    chooseUnits(fields.slice(first, end - first),
                isUnion || end == fields.size() ? tag.size : fields[end].offset);
    first = end - 1;
  }
}

} // namespace

bool layOutRecord(Tag& tag, llvm::MutableArrayRef<Field> fields, uint32_t packing, uint64_t maxSize,
                  const CTypeFacts& facts) {
  uint64_t bits = 0;
  for (Field& field : fields) {
    const uint64_t next = tag.keyword == TokenKind::Union ? 0 : bits;
    const uint32_t alignment = effectiveAlignment(field, packing);
    const uint64_t start =
        field.isBitField ? placeBitField(field, next, packing) : llvm::alignTo(next, uint64_t{alignment} * 8);
    if (start / 8 + field.type->size() > maxSize) return false;
    field.offset = start / 8;
    field.firstBit = start % 8;
    field.alignment = alignment;
    bits = std::max(bits, start + (field.isBitField ? field.width : field.type->size() * 8));
    if (!field.isPadding() || facts.alignsToUnnamedBits) tag.alignment = std::max(tag.alignment, alignment);
  }
  tag.size = llvm::alignTo(llvm::divideCeil(bits, 8), tag.alignment);
  chooseAllUnits(tag, fields);
  return true;
}

} // namespace trefoil::c
