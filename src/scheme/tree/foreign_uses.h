#pragma once

#include "ir/foreign.h"

namespace trefoil::scheme {

/// What a program uses of other languages. The foreign primitives refer to it by index.
struct ForeignUses {
  struct Type {
    const foreign::Type* type;
    std::string exportedAs; ///< The symbol, if it is that of a function which the program defines for C.
  };

  std::vector<foreign::Declaration> symbols;
  std::vector<Type> types;

  bool hasExports() const {
    return llvm::any_of(types, [](const Type& each) { return !each.exportedAs.empty(); });
  }
};

} // namespace trefoil::scheme
