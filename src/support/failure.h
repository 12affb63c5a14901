#pragma once

// Failures that have no place in the source, such as a wrong option or a full disk. They travel as
// llvm::Error and end as a Diagnostic.

#include "support/diagnostics.h"

#include <llvm/Support/Error.h>

namespace trefoil {

template <typename... Args>
std::string messageText(const TypedDiagnostic<Args...>& form, std::type_identity_t<Args>... args) {
  return formatMessage(form, {diagnosticText(args)...});
}

template <typename... Args>
llvm::Error failure(const TypedDiagnostic<Args...>& form, std::type_identity_t<Args>... args) {
  return llvm::createStringError(messageText(form, args...));
}

/// Words to follow a message about an unknown name. Empty if `nearest` is.
std::string suggestion(llvm::StringRef nearest);

/// `error` must be a failure.
Diagnostic toDiagnostic(llvm::Error error);

/// Adds a diagnostic for each failure that `error` holds, if any.
void reportFailures(llvm::Error error, Diagnostics& diagnostics);

} // namespace trefoil
