#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace trefoil {

enum class Severity : uint8_t { Note, Warning, Error };

/// A span within one line of source. It owns its text, so it outlives the compilation.
struct Place {
  std::string path;
  uint32_t line = 0;   ///< From 1; 0 when the message is about the file as a whole.
  uint32_t column = 0; ///< The caret, in bytes from 1.
  uint32_t beginColumn = 0;
  uint32_t endColumn = 0; ///< Just past the underlined text.
  std::string lineText;   ///< Any bytes; of a long line, only `partToKeep`.
};

struct Message {
  std::string text;
  std::optional<Place> place;
  /// Text to put in place of the underlined span, or to insert at the caret if the span is empty.
  std::string fix;
};

/// A finished report, as data. The faces print it; see diagnostic_printer.h.
struct Diagnostic : Message {
  Severity severity = Severity::Error;
  std::string option;              ///< The name that -W options know it by, if any.
  std::vector<Place> includeTrail; ///< The #include lines that led here, outermost first.
  std::vector<Message> notes;      ///< The macro trail, then the other places involved.
};

} // namespace trefoil
