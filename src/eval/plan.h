#pragma once

// Much of what programs hand to `eval` runs once and straight through, such as (+ 1 (* 2 x)). Making machine
// code of that would take a thousand times as long as walking it.

#include "datum/evaluation.h"
#include "eval/module_loader.h"

namespace trefoil::eval {

struct Plan {
  std::vector<datum::PlanStep> steps;
  std::vector<datum::Module*> modules; ///< Those that must have run before the steps.
};

/// Nothing unless the program is one small form of constants, variables, `if`, `let`, `begin` and calls.
std::optional<Plan> makePlan(const scheme::Program& program, ModuleLoader& loader,
                             const datum::RuntimeServices& runtime);

} // namespace trefoil::eval
