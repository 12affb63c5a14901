#pragma once

// The runtime's half of datum/hosting.h.

#include <initializer_list>
#include <string_view>

namespace trefoil::runtime {

/// Whether this thread is running Scheme for a host.
bool isHosted();
/// Whether a call from C has to go through callForHost.
bool isCalledByHost();
/// False if it has not returned, of which the host has been told.
bool callForHost(void (*call)(void* data), void* data);

// Without a host, these do nothing.

/// Whether a host has taken the message of an uncaught error.
bool reportToHost(std::string_view message);
/// In place of ending the process.
void returnToHost(int status);
/// The same, after a fault that may have left the machine in disorder.
void failToHost(std::initializer_list<std::string_view> pieces);

} // namespace trefoil::runtime
