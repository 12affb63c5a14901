#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace trefoil::cli {

std::string helpText();
std::string versionText();

/// Build systems choose their flags by the name and the first version number in this text.
std::string compilerBanner(llvm::StringRef triple);

} // namespace trefoil::cli
