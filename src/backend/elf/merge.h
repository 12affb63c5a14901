#pragma once

// Joins ELF objects into one, as `ld -r` does, but in this process and with symbols made local again.

#include "backend/elf/object_file.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace trefoil::elf {

/// Adds the sections and symbols of a 64-bit little-endian object from LLVM, whose bytes must outlive
/// `whole`. `symbolFor` gives what stands in `whole` for a name that is not local to `part`. If that is
/// local, it stays so; if it is new, it should be weak.
void absorb(ObjectFile& whole, llvm::StringRef part, llvm::function_ref<SymbolId(llvm::StringRef)> symbolFor);

} // namespace trefoil::elf
