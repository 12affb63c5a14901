#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace trefoil::kaleidoscope {

/// What a function is called in objects. That is its own name, unless it is an operator or would take the
/// place of something that every program needs.
std::string symbolOf(llvm::StringRef name);

} // namespace trefoil::kaleidoscope
