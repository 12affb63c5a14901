#pragma once

// Turns a walked procedure that has been called often back into the core language, to be compiled.
//
// The code is for the closures that the walker has made, so they keep their identity and share their cells
// with whatever is still walked. Where it calls a local procedure from outside itself, as a loop calls
// itself, it gets a copy of that one, which the optimiser can see into. Every other use of such a name gets
// the original.

#include "scheme/prompt/live_data.h"
#include "target/code_options.h"

namespace trefoil::eval {

struct HotProcedure {
  scheme::Program program; ///< Its value is a procedure with that code.
  OptimizationLevel level;
};

/// `arguments` are the list of those of the call at hand. The program is made in `arena`, as is all of
/// `data`.
HotProcedure recoverProcedure(datum::Value closure, datum::Value arguments, scheme::LiveData& data,
                              Arena& arena);

} // namespace trefoil::eval
