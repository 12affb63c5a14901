#pragma once

// The man page and the shell's completion. They come from the same tables as --help.

#include <string>

namespace trefoil::cli {

/// In roff.
std::string manPage();
std::string bashCompletion();

} // namespace trefoil::cli
