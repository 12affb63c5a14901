#pragma once

#include <string>

namespace trefoil::cli {

std::string helpText();
std::string versionText();

} // namespace trefoil::cli
