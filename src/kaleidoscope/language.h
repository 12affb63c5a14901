#pragma once

#include "ir/language.h"

namespace trefoil::kaleidoscope {

const Language& language();

} // namespace trefoil::kaleidoscope
