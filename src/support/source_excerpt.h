#pragma once

#include "support/diagnostic.h"

namespace trefoil {

/// A line of source made fit for a terminal, and the marks that go under it.
struct SourceExcerpt {
  std::string text;
  std::string marks; ///< Spaces, then `~` under the span and `^` under the caret.
};

/// What a Place keeps of the line that `text` begins with. Many reports on one long line must not each copy
/// it.
std::string partToKeep(llvm::StringRef text, uint32_t column);
/// How many bytes of the line come before that part.
uint32_t bytesNotKept(uint32_t column);

/// Expands tabs, allows for wide characters, and cuts a long line down to the part around the caret.
SourceExcerpt excerptOf(const Place& place);

/// Spells out what a terminal would obey or garble: `<U+001B>` for a control character, `<FF>` for a byte
/// that is not UTF-8.
std::string harmless(llvm::StringRef text);

} // namespace trefoil
