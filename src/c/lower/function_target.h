#pragma once

#include "target/target.h"

#include <optional>

namespace trefoil::c {

/// The target of one function, given a list such as "arch=haswell,no-bmi" or "+crc" from C's `target`
/// attribute. Nothing if an item of the list is unknown.
std::optional<Target> adjustTarget(const Target& base, llvm::StringRef list);

} // namespace trefoil::c
