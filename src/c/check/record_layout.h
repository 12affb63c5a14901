#pragma once

#include "c/tree/type.h"
#include "target/c_types.h"

namespace trefoil::c {

/// Places the fields as the target's ABI says, and sets the tag's size and alignment. `packing` is the limit
/// that `#pragma pack` puts on alignment, or 0. Returns false if the size exceeds `maxSize`.
bool layOutRecord(Tag& tag, llvm::MutableArrayRef<Field> fields, uint32_t packing, uint64_t maxSize,
                  const CTypeFacts& facts);

} // namespace trefoil::c
