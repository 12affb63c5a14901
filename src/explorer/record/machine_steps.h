#pragma once

// LLVM's machine IR after the three main steps of its code generator.

#include "explorer/record/origin_lines.h"

#include <llvm/ADT/MapVector.h>

#include <array>

namespace trefoil::explorer {

enum class MachineStep : uint8_t { Selected, Unscheduled, Scheduled, Allocated };

class MachineSteps {
public:
  /// `own` must be filled before the passes run.
  explicit MachineSteps(const OwnFunctions& own) : own_(own) {}

  /// A manager that records each of the user's functions around the passes that are added to it.
  std::unique_ptr<llvm::legacy::PassManager> makePasses();

  /// Empty if no pass took that step, as none schedules at -O0.
  Listing list(MachineStep step) const;
  /// Whether LLVM has generated this function's code.
  bool hasSeen(llvm::StringRef symbol) const { return functions_.contains(symbol); }

private:
  class Manager;
  class Snapshot;
  using Steps = std::array<std::vector<Line>, static_cast<size_t>(MachineStep::Allocated) + 1>;

  const OwnFunctions& own_;
  llvm::MapVector<llvm::StringRef, Steps> functions_; ///< The keys are those of `own_`.
};

} // namespace trefoil::explorer
