#pragma once

#include "c/check/messages.h"

namespace trefoil::c::msg {

TREFOIL_ERROR(InvalidConstraint, "'%0' is not a constraint for %1 on this target", Text, Text);
TREFOIL_ERROR(UnequalAlternatives, "the constraints of this 'asm' have different numbers of alternatives");
TREFOIL_ERROR(InvalidTie, "this input cannot share its output's place: %0", Text);
TREFOIL_ERROR(UnmetConstraint, "the constraint '%0' needs %1", Text, Text);
TREFOIL_ERROR(UnknownRegister, "there is no register '%0' on this target", Text);
TREFOIL_ERROR(ClobberedOperand, "register '%0' is clobbered, but an operand needs it", Text);
TREFOIL_ERROR(InvalidTemplate, "this assembly has %0", Text);

} // namespace trefoil::c::msg
