#include "support/failure.h"

namespace trefoil {

std::string suggestion(llvm::StringRef nearest) {
  return nearest.empty() ? "" : "; did you mean '" + nearest.str() + "'?";
}

Diagnostic toDiagnostic(llvm::Error error) {
  Diagnostic diagnostic;
  diagnostic.text = llvm::toString(std::move(error));
  return diagnostic;
}

void reportFailures(llvm::Error error, Diagnostics& diagnostics) {
  llvm::handleAllErrors(std::move(error), [&](std::unique_ptr<llvm::ErrorInfoBase> one) {
    diagnostics.add(toDiagnostic(llvm::Error(std::move(one))));
  });
}

} // namespace trefoil
