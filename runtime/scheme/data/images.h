#pragma once

// Turns images (datum/image.h) into data.

#include "scheme/memory/objects.h"

namespace trefoil::runtime {

/// Makes the image usable where it lies. `values` are its words before the leaves, and must be roots.
void settleImage(Slots values);

/// Copies the objects of an image to the heap, and returns the one that `root` points to.
Value copyImage(std::span<const Value> image, Value root);

} // namespace trefoil::runtime
