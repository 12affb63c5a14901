#pragma once

#include "scheme/tree/core.h"
#include "scheme/tree/form.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace trefoil::scheme {

/// Tells things of one name apart, as x, x.2, x.3 ... in the order in which they are printed.
class UniqueNames {
public:
  std::string of(const void* thing, llvm::StringRef name);

private:
  llvm::DenseMap<const void*, std::string> given_;
  llvm::StringMap<unsigned> counts_;
};

void printProgram(const Program& program, llvm::raw_ostream& out, Observer* observer = nullptr);

} // namespace trefoil::scheme
