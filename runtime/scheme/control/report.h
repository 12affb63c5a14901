#pragma once

// Writes to standard error. None of it uses malloc, where the stack may have overflowed.

#include <initializer_list>
#include <optional>
#include <string_view>

namespace trefoil::runtime {

struct Place;

/// The innermost place in the program's own source.
std::optional<Place> blamedPlace();

void writeError(std::initializer_list<std::string_view> pieces);

/// Ends the process with an error, without a look at the heap or the ports.
[[noreturn]] void failAtOnce(std::initializer_list<std::string_view> pieces);

/// Writes the message with that place and a backtrace.
void reportWithBacktrace(std::string_view message);

} // namespace trefoil::runtime
