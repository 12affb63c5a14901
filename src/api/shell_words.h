#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <vector>

namespace trefoil::api {

/// Quotes and backslashes work as in a POSIX shell, and nothing is expanded. No result if a quote is left
/// open.
std::optional<std::vector<std::string>> splitAsShell(llvm::StringRef text);

} // namespace trefoil::api
