#pragma once

// Maps a Kaleidoscope function over arrays.

#include <llvm/Support/Error.h>

namespace llvm {
class Module;
} // namespace llvm

namespace trefoil {

struct Request;
struct Target;

/// What addArrayLoop defines.
struct ArrayLoop {
  static constexpr const char* Symbol = "trefoil.array.loop";

  /// The output may be one of the inputs, but must not overlap them otherwise.
  void (*run)(const double* const* inputs, double* output, size_t length);
  size_t inputCount;
};

/// Adds a loop that calls `function` for each element, in a form that LLVM can vectorise.
llvm::Error addArrayLoop(llvm::Module& module, llvm::StringRef function, const Request& request,
                         const Target& target);

} // namespace trefoil
