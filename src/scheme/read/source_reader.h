#pragma once

// Turns source text into Syntax, with the reader that the runtime's `read` uses too.

#include "scheme/tree/syntax.h"
#include "support/diagnostics.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace trefoil {
class Observer;
} // namespace trefoil

namespace trefoil::scheme {

struct ReadContext {
  Arena& arena;
  Names& names;
  SourceManager& sources;
  Diagnostics& diagnostics;
};

/// The data of a text whose first byte is at `start`.
std::vector<const Syntax*> readAll(llvm::StringRef text, Location start, const ReadContext& context,
                                   bool foldsCase = false);

/// False if the text ends inside a datum or a comment.
bool isComplete(llvm::StringRef text);
/// No result if the lines stop inside a token or a comment.
std::optional<int> bracketsOpenedBy(llvm::StringRef lines);

/// One line for each token: its place, its kind and its text.
void printTokens(llvm::StringRef text, Location start, const ReadContext& context, llvm::raw_ostream& out,
                 Observer* observer);

} // namespace trefoil::scheme
