#pragma once

#include <llvm/ADT/StringRef.h>

namespace trefoil::ir {

/// The root of C's tree for type-based alias analysis. It is clang's, so that the IR of both can be linked.
inline constexpr llvm::StringLiteral AliasRootName = "Simple C/C++ TBAA";

} // namespace trefoil::ir
