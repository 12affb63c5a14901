#pragma once

#include "ir/language.h"

namespace trefoil::fuzz {

/// Says what the fuzzer runs its inputs through.
///
/// An input is source text and then one byte, whose bits choose, from the lowest: -O2, -g, -Weverything,
/// stack slots at -O0, and in the other four a standard from `standards`, or the default beyond their end.
void chooseFrontEnd(const Language& language, llvm::ArrayRef<llvm::StringRef> standards = {});

} // namespace trefoil::fuzz
