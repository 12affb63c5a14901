#pragma once

#include "driver/compile.h"

namespace trefoil {

/// Finds what is wrong with asking for a header. `outputs` are those of the sources, if each has its own.
llvm::Error checkHeader(const Request& request, llvm::ArrayRef<Source> sources,
                        llvm::ArrayRef<std::string> outputs);

/// The text of --header: the sources' declarations, for C and for C++.
std::string headerFor(llvm::ArrayRef<Compiled> compiled);

} // namespace trefoil
