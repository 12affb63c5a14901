#pragma once

// Takes Syntax apart, and puts it together.

#include "scheme/tree/syntax.h"

#include <optional>
#include <string>

namespace trefoil::scheme {

using Forms = llvm::ArrayRef<const Syntax*>;

/// Empty for anything but an identifier.
llvm::StringRef spellingOf(const Syntax& syntax);
/// The identifier that a list begins with, or null.
const Identifier* headOf(const Syntax& syntax);

struct ListShape {
  size_t length;
  const Syntax* tail; ///< What follows the last pair. Null if the list is circular.

  bool isProper() const { return tail && isNull(*tail); }
};

/// Anything that is no pair counts as the tail of a list without elements.
ListShape shapeOf(const Syntax& list);
Forms firstElements(const Syntax& list, size_t count, Arena& arena);
/// Nothing unless the list is proper.
std::optional<Forms> elementsOf(const Syntax& list, Arena& arena);

/// Whether a cycle can be reached from here.
bool isCircular(const Syntax& syntax);

const Syntax* makeWord(datum::Value value, SourceRange range, Arena& arena);
const Identifier* makeIdentifier(Name name, SourceRange range, Arena& arena,
                                 const Renaming* renaming = nullptr);
/// Without a `tail` the list is proper.
const Syntax* makeList(Forms elements, SourceRange range, Arena& arena, const Syntax* tail = nullptr);
const Syntax* makeVector(Forms elements, SourceRange range, Arena& arena);

/// The datum on one line, for a message. A long one is cut short.
std::string excerptOf(const Syntax& syntax);

} // namespace trefoil::scheme
