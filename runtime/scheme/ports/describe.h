#pragma once

#include "scheme/runtime.h"

#include <string>

namespace trefoil::runtime {

enum class Style : uint8_t { Display, Write, WriteShared, WriteSimple };

/// The value as UTF-8, cut off with "..." after about `limit` bytes. Never raises, and never allocates on the
/// heap.
std::string describe(Value value, Style style, size_t limit);

} // namespace trefoil::runtime
