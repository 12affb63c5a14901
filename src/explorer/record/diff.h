#pragma once

#include "explorer/record/listing.h"

namespace trefoil::explorer {

/// At line `at` of the old text, `removed` lines give way to `added`.
struct Edit {
  size_t at;
  size_t removed;
  std::vector<Line> added;
};

/// In order, and with an unchanged line between any two. Only the lines' texts are compared.
std::vector<Edit> diff(llvm::ArrayRef<Line> before, llvm::ArrayRef<Line> after);

} // namespace trefoil::explorer
