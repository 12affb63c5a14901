#pragma once

// The explorer compiles nothing itself. It has the driver do so, and watches (support/observer.h).
//
//   record/    turns what it sees into listings, whose lines know their place in the source
//   terminal/  `show passes`, and `show` with --function
//   page/      gathers every stage, and writes one HTML file
//   web/       that page's script and styles

#include "driver/compile.h"

namespace trefoil::explorer {

/// Whether the request's sources must go through `explorer::compile`.
inline bool isNeededFor(const Request& request) {
  return request.goal == Goal::Page || request.goal == Goal::Passes || !request.function.empty();
}

/// Takes the place of the driver's `compile`.
Compiled compile(const Source& source, const Request& request, const Target& target);

} // namespace trefoil::explorer
