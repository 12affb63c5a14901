#pragma once

// Functions with the attribute `overloadable` share a name, and a call picks one by C++'s rules. The name is
// bound to the latest, which leads to the others. One of them may lack the attribute, and keeps the plain
// symbol name.

#include "c/check/checker.h"

namespace trefoil::c {

inline bool isOverloaded(const Function* function) {
  return function && (function->earlierOverload || function->attributes.has(Attribute::Overloadable));
}

/// The one that a declaration of this type declares again, if any.
Function* findOverload(Function& latest, QualType type, bool isMarked);
/// The one to call. Reports, and gives null, if there is no single best.
Function* chooseOverload(Checker& checker, Function& latest, llvm::ArrayRef<Expr*> arguments, Mark mark);
/// The one that the name stands for outside a call. Reports likewise.
Function* plainOverload(Checker& checker, Function& latest, Mark mark);

/// Its symbol name, by the Itanium C++ ABI.
std::string mangledName(const Function& function);

} // namespace trefoil::c
