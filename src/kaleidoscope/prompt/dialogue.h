#pragma once

#include "ir/dialogue.h"

namespace trefoil::kaleidoscope {

std::unique_ptr<Dialogue> makeDialogue(const Compilation& compilation);

} // namespace trefoil::kaleidoscope
