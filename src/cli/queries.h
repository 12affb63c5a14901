#pragma once

// What build systems ask a compiler about itself.

#include "driver/request.h"

namespace trefoil::cli {

/// The text for -print-`question`.
llvm::Expected<std::string> answerQuery(llvm::StringRef question, const Request& request);

} // namespace trefoil::cli
