#pragma once

#include "ir/dialogue.h"

namespace trefoil::c {

std::unique_ptr<Dialogue> makeDialogue(const Compilation& compilation);

} // namespace trefoil::c
