#pragma once

#include "kaleidoscope/tree/functions.h"
#include "support/diagnostics.h"

namespace trefoil::kaleidoscope {

/// Ties each use of a variable to its binding, and checks each call against its function.
void checkBody(Item& item, const Functions& functions, Diagnostics& diagnostics);

/// In a file a function is defined once, and all its prototypes agree. Returns false if the item breaks that.
bool checkRedeclaration(const Item& item, const Functions& functions, Diagnostics& diagnostics);

/// "1 parameter", "2 parameters"
std::string counted(size_t count, llvm::StringRef noun);

} // namespace trefoil::kaleidoscope
