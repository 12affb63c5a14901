#pragma once

#include <llvm/TargetParser/Triple.h>

#include <optional>
#include <string>

namespace trefoil::c {

struct Register {
  std::string name;  ///< As LLVM's constraints spell it.
  std::string whole; ///< The same for all parts of one register, such as `al` and `rax`.
};

/// Takes the names that clobber lists and register variables may use.
std::optional<Register> findRegister(const llvm::Triple& triple, llvm::StringRef name);

} // namespace trefoil::c
