#pragma once

#include <llvm/ADT/StringRef.h>

namespace trefoil::explorer {

/// The source manager knows only where a macro's use begins. It ends after the name and any arguments.
size_t lengthOfMacroUse(llvm::StringRef textFromUse);

} // namespace trefoil::explorer
