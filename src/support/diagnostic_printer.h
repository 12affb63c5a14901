#pragma once

#include "support/diagnostic.h"

namespace trefoil {

enum class DiagnosticStyle : uint8_t {
  Plain,
  Colored,
  Json, ///< One object on one line; docs/command-line.md lists the fields.
};

/// The lines that show `diagnostic`, each ended by a newline.
std::string renderDiagnostic(const Diagnostic& diagnostic, DiagnosticStyle style);

} // namespace trefoil
