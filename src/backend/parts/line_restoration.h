#pragma once

// Replaces the stand-ins of support/line_stand_ins.h in the DWARF that LLVM has written.

#include "backend/elf/object_file.h"

namespace trefoil {
class LineStandIns;
} // namespace trefoil

namespace trefoil::parts {

/// In the entries of one part's object, where each keeps its size.
void restoreLinesOfEntries(llvm::MutableArrayRef<char> object, const LineStandIns& standIns);

/// In the line tables of the joined parts. They hold differences of varying size, so they are written anew.
void restoreLineTables(elf::ObjectFile& object, const LineStandIns& standIns);

/// Both, for a module that has stayed whole after all.
void restoreLines(llvm::MutableArrayRef<char> object, llvm::StringRef sourceName,
                  const LineStandIns& standIns, llvm::raw_ostream& out);

} // namespace trefoil::parts
