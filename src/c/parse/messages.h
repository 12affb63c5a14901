#pragma once

#include "c/check/messages.h"

namespace trefoil::c::msg {

TREFOIL_ERROR(MissingToken, "expected '%0' after this", TokenKind);
TREFOIL_NOTE(ToMatch, "to match this '%0'", TokenKind);
TREFOIL_ERROR(InvalidSpecifiers, "%0 cannot be combined with the specifiers before it", Token);
TREFOIL_WAIVABLE_ERROR(ImplicitInt, "implicit-int", "this declaration has no type");
TREFOIL_WARNING(DeclaresNothing, "missing-declarations", "this declaration declares nothing");
TREFOIL_ERROR(CannotInfer, "the type of '%0' cannot be inferred from %1", const Name*, QualType);
TREFOIL_ERROR(NotAParameter, "'%0' is not one of the parameters", const Name*);
TREFOIL_WARNING(UnknownAttribute, "unknown-attributes", "unknown attribute '%0' is ignored", const Name*);
TREFOIL_WARNING(InvalidPragma, "ignored-pragmas", "this #pragma %0 is malformed, and is ignored", Text);

} // namespace trefoil::c::msg
