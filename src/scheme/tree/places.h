#pragma once

// How a backtrace shows a place in the code, whether that is compiled or walked.

#include "scheme/tree/syntax.h"
#include "support/source_manager.h"

namespace trefoil::scheme {

inline constexpr llvm::StringLiteral TopLevelName = "the top level";

/// The name may be null.
inline llvm::StringRef procedureName(Name name) { return name ? name->text() : "lambda"; }

struct CodePlace {
  llvm::StringRef name;
  Position position;
};

/// The outermost first. What a macro's template has written is shown as if the macro had been called.
inline llvm::SmallVector<CodePlace, 2> placesOf(Location location, llvm::StringRef procedure,
                                                SourceManager& sources) {
  llvm::SmallVector<CodePlace, 2> places{{procedure, sources.positionOf(location)}};
  if (location.isInMacro()) {
    const Expansion& expansion = sources.expansionOf(location);
    places.push_back({sources.textFrom(expansion.use).take_front(expansion.nameLength),
                      sources.positionOf(sources.spellingOf(location))});
  }
  return places;
}

} // namespace trefoil::scheme
