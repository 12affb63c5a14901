#pragma once

// Starts and ends Scheme code.

#include "scheme/runtime.h"

#include <span>

namespace trefoil::runtime {

/// The status after an uncaught error, or when a limit is reached.
inline constexpr int FailureStatus = 70;

/// Reserves the heap and the stack. The arguments must last.
void startMachine(std::span<char*> commandLine);
std::span<char*> commandLine();

/// Makes a module and the units that it uses known to the runtime. Returns the list of those of their bodies
/// that have yet to run, in order.
Value registerModule(datum::Module& module);
/// The same for several. The list ends with `laterBodies`.
Value registerModules(std::span<datum::Module* const> wanted, Value laterBodies);
std::span<datum::Module* const> registeredModules();

/// Flushes the ports, prints the message with the place and a backtrace, and leaves runOnStack.
[[noreturn]] void abandon(std::string_view message);

/// Flushes the ports and ends the process. A failed write turns a status of 0 into FailureStatus.
[[noreturn]] void endProgram(int status);

} // namespace trefoil::runtime
