#pragma once

#include "backend/elf/object_file.h"

namespace trefoil::baseline {

using elf::Fixup;
using elf::ObjectFile;
using elf::Section;
using elf::Symbol;
using elf::SymbolId;

} // namespace trefoil::baseline
