#pragma once

#include "c/check/messages.h"

namespace trefoil::c::msg {

TREFOIL_WAIVABLE_ERROR(ArgumentOutOfRange, "argument-outside-range", "this argument must be from 0 to %0",
                       uint64_t);
TREFOIL_ERROR(InvalidArgument, "this argument must be %0", Text);
TREFOIL_WARNING(UnknownProcessorFeature, "unknown-cpu-feature",
                "there is no test for the processor feature '%0', so this is always false", Text);
TREFOIL_WARNING(InvalidMemoryOrder, "atomic-memory-ordering",
                "a memory order does not suit this operation, so the strongest is used");
TREFOIL_ERROR(MissingFeature,
              "'%0' needs the processor feature '%1', which function '%2' is compiled without", const Name*,
              Text, const Name*);
TREFOIL_NOTE(EnableFeature, "pass -m%0, or give the function __attribute__((target(\"%0\")))", Text);

} // namespace trefoil::c::msg
