#include "support/failure.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil {

std::string diagnosticText(std::error_code code) {
  std::string text = code.message();
  text.front() = llvm::toLower(text.front());
  return text;
}

std::string suggestion(llvm::StringRef nearest) {
  return nearest.empty() ? "" : "; did you mean '" + nearest.str() + "'?";
}

Diagnostic toDiagnostic(llvm::Error error) {
  Diagnostic diagnostic;
  diagnostic.text = llvm::toString(std::move(error));
  return diagnostic;
}

} // namespace trefoil
