#pragma once

#include "c/check/assembly/assembly.h"

#include <llvm/ADT/SmallBitVector.h>

namespace trefoil::c {

/// The text of an `asm` statement in LLVM's notation, where `$` is special in place of `%`.
struct Template {
  std::string text;
  llvm::SmallBitVector mentioned; ///< By the number of an operand.
};

/// Reports, and returns nothing, if the text is malformed or names an operand that is not there.
std::optional<Template> translateTemplate(Checker& checker, const WrittenAssembly& written);

} // namespace trefoil::c
