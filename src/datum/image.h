#pragma once

// An *image* is a row of objects that were laid out before their address was known. It is plain words, so the
// compiler spends next to nothing on each, and the linker nothing.

#include "datum/value.h"

namespace trefoil::datum {

/// Marks a pointer of an image that is an offset from the image's start.
inline constexpr uint64_t RelativeBit = uint64_t{1} << 63;

constexpr bool isRelative(Value word) { return word.isPointer() && (word.bits & RelativeBit) != 0; }
/// Where in the image the object begins, in words.
constexpr size_t indexInImage(Value relative) { return (relative.bits & ~RelativeBit) / WordSize; }

/// In the header of a bytevector: it stands for the number whose text it holds, which takes arithmetic to
/// read.
inline constexpr uint64_t UnreadNumber = 0x100;

} // namespace trefoil::datum
