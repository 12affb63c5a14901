#pragma once

#include "target/target.h"

#include <llvm/Support/Error.h>

namespace trefoil {

/// The target as the user names it. An empty field asks for the default.
struct TargetRequest {
  std::string cpu;     ///< -march=; may be "native".
  std::string tuneCpu; ///< -mtune=; may be "native".
  std::string triple;  ///< --target
};

llvm::Expected<Target> selectTarget(const TargetRequest& request);

} // namespace trefoil
