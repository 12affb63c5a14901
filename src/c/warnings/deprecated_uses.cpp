#include "c/warnings/deprecated_uses.h"

#include "c/warnings/messages.h"

namespace trefoil::c {

void DeprecatedUses::report(Diagnostics& diagnostics) {
  for (const auto& [mark, name, declared, reason] : std::exchange(uses_, {}))
    diagnostics.report(mark, msg::DeprecatedName, name, reason.empty() ? "" : ": " + reason.str())
        .note(rangeOfName(name, declared), msg::DeclaredHere, name);
}

} // namespace trefoil::c
