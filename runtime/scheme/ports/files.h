#pragma once

// Opens and closes the ports that have a file descriptor, and sees to it that their output is not lost.

namespace trefoil::runtime {

/// Never raises or allocates. A failure is reported on standard error, and shows in the exit status.
void flushStandardOutput();
/// The same for all open ports. False if any output has been lost since the last call.
bool flushAllPorts();

} // namespace trefoil::runtime
