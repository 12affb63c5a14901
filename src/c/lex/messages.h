#pragma once

#include "c/lex/token.h"
#include "support/diagnostics.h"

namespace trefoil::c::msg {

using Text = llvm::StringRef;

TREFOIL_ERROR(Unsupported, "Trefoil does not support %0 yet", Text);
TREFOIL_ERROR(Expected, "expected %0 before %1", Text, Token);
TREFOIL_ERROR(OverLimit, "too many %0; the limit is %1", Text, size_t);

TREFOIL_ERROR(UnterminatedComment, "this comment never ends");
TREFOIL_ERROR(UnterminatedLiteral, "missing closing %0 on this line", Text);
TREFOIL_ERROR(StrayCharacter, "stray %0 in the program", Text);
TREFOIL_ERROR(InvalidDigit, "invalid digit '%0' in %1 constant", Text, Text);
TREFOIL_ERROR(InvalidSuffix, "invalid suffix '%0' on a number", Text);
TREFOIL_ERROR(InvalidFloat, "malformed floating constant '%0'", Text);
TREFOIL_ERROR(IntegerTooLarge, "integer constant is too large for any integer type");
TREFOIL_WARNING(FloatOutOfRange, "literal-range", "floating constant is too large for its type");
TREFOIL_ERROR(EmptyCharacter, "empty character constant");
TREFOIL_ERROR(CharacterTooLarge, "character constant does not fit its type");
TREFOIL_WARNING(MultiCharacter, "multichar", "character constant holds more than one character");
TREFOIL_WARNING(UnknownEscape, "unknown-escape-sequence", "unknown escape sequence '%0'", Text);
TREFOIL_ERROR(InvalidEscape, "invalid escape sequence '%0'", Text);
TREFOIL_ERROR(EscapeOutOfRange, "escape sequence '%0' is out of range", Text);
TREFOIL_ERROR(InvalidUtf8, "a wide literal must be valid UTF-8");
TREFOIL_ERROR(MixedEncodings, "cannot join string literals of different encodings");

} // namespace trefoil::c::msg
