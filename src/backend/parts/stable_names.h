#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>

namespace trefoil::parts {

/// Renames the local symbols whose names would not do in a part: those that LLVM has numbered, since an edit
/// shifts all later numbers, and those that the optimiser might call as the C library's. Returns, for the
/// symbol of every local, what it is to be called in the whole object.
llvm::StringMap<std::string> stabilizeNames(llvm::Module& module);

} // namespace trefoil::parts
