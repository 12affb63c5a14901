#pragma once

#include "api/trefoil.h"
#include "support/diagnostic.h"

#include <llvm/Support/Error.h>
#include <llvm/Support/StringSaver.h>

namespace trefoil::api {

/// Diagnostics in the form that trefoil.h gives them.
class DiagnosticList {
public:
  void clear();
  void add(Diagnostic diagnostic);
  /// Whether it was a failure.
  bool add(llvm::Error error);

  const trefoil_diagnostic* at(size_t index) const {
    return index < entries_.size() ? &entries_[index] : nullptr;
  }

private:
  std::vector<trefoil_diagnostic> entries_;
  llvm::BumpPtrAllocator texts_;
};

} // namespace trefoil::api
