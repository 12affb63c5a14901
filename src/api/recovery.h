#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace trefoil::api {

/// Runs `work`, which must stay on this thread. Where LLVM would end the process, as it does without memory
/// or for an instruction that it cannot select, this returns the reason. What `work` held is then never
/// freed.
llvm::Error surviveFatalErrors(llvm::function_ref<void()> work);

} // namespace trefoil::api
