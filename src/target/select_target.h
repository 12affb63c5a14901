#pragma once

#include "target/target.h"

#include <llvm/Support/Error.h>

namespace trefoil {

/// The target as the user names it. An empty field asks for the default.
struct TargetRequest {
  std::string cpu;                   ///< -march=; may be "native".
  std::string tuneCpu;               ///< -mtune=; may be "native".
  std::string triple;                ///< --target
  std::string model;                 ///< -mcpu=, which on AArch64 stands for both of the first two.
  std::vector<std::string> features; ///< -mavx2 as "avx2" and -mno-avx2 as "no-avx2", in order.
  std::string sysroot;
};

llvm::Expected<Target> selectTarget(const TargetRequest& request);

/// The failure for an option that this target does not have.
llvm::Error notForTarget(llvm::StringRef option, const llvm::Triple& triple);

} // namespace trefoil
