#pragma once

// The runtime's half of datum/hosting.h. Without a host, none of these does anything.

#include <initializer_list>
#include <string_view>

namespace trefoil::runtime {

/// Whether a host has taken the message of an uncaught error.
bool reportToHost(std::string_view message);
/// In place of ending the process.
void returnToHost(int status);
/// The same, after a fault that may have left the machine in disorder.
void failToHost(std::initializer_list<std::string_view> pieces);

} // namespace trefoil::runtime
