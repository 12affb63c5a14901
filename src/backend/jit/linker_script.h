#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace trefoil {

/// Some libraries, such as libncurses.so, are a few lines of linker script that name the real ones. Returns
/// the files and `-l` words of its INPUT and GROUP commands.
llvm::SmallVector<llvm::StringRef> inputsOfLinkerScript(llvm::StringRef script);

} // namespace trefoil
