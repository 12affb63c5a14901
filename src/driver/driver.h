#pragma once

#include "backend/jit/jit.h"
#include "driver/compile.h"

namespace trefoil {

/// The values are the exit statuses of the command line.
enum class Status : uint8_t { Success = 0, FaultInInput = 1, WrongCall = 2 };

struct Outcome {
  Status status = Status::Success;
  std::vector<Diagnostic> diagnostics; ///< In the order of the inputs.
  std::string standardOutput;
  std::string log;  ///< For Request::isVerbose.
  StageTimes times; ///< Summed over the inputs.

  // For Goal::Loaded. None of the program has run yet.
  std::unique_ptr<Jit> jit;
  Jit::Main main = nullptr;
};

/// Takes the place of `compile`, for the explorer.
using Substitute = Compiled (*)(const Source& source, const Request& request, const Target& target);

/// Compiles the inputs on all cores, then writes, links or loads the results. It prints nothing.
Outcome drive(const Request& request, Substitute substitute = nullptr);

} // namespace trefoil
