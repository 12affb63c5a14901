#pragma once

// The rules for make that the -M options write.

#include "driver/compile.h"

namespace trefoil {

/// Fails for a name with a line break, which make has no way to spell.
llvm::Expected<std::string> quoteForMake(llvm::StringRef path);

/// The path that the source's rule goes to, or "-".
std::string dependencyFileOf(const Source& source, const Request& request);

llvm::Expected<std::string> dependencyRuleOf(const Source& source, const Compiled& compiled,
                                             const Request& request);

} // namespace trefoil
