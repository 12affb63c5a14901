#pragma once

#include "support/diagnostics.h"

namespace trefoil::msg {

TREFOIL_ERROR(NameTellsNoLanguage, "cannot tell the language of '%0'; its name must end in one of: %1",
              llvm::StringRef, llvm::StringRef);
TREFOIL_ERROR(UnclosedQuote, "a quote in the options is not closed");
TREFOIL_ERROR(OptionsOnlyAsk, "the options ask about Trefoil, which only the command line answers");
TREFOIL_ERROR(CannotMapLanguage, "cannot map over a function of '%0', which is not Kaleidoscope",
              llvm::StringRef);

} // namespace trefoil::msg
