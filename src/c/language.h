#pragma once

#include "ir/language.h"

namespace trefoil::c {

/// The C front end. Its stages are `preprocessed`, `tokens` and `ast`.
const Language& language();

} // namespace trefoil::c
