#pragma once

#include "c/lex/messages.h"

namespace trefoil::c::msg {

TREFOIL_ERROR(UnknownDirective, "unknown directive '#%0'", Text);
TREFOIL_WARNING(ExtraTokens, "extra-tokens", "extra tokens at the end of #%0", Text);
TREFOIL_ERROR(UserError, "#error %0", Text);
TREFOIL_WARNING(UserWarning, "#warnings", "#warning %0", Text);
TREFOIL_WARNING(PragmaMessage, "#pragma-messages", "pragma message: %0", Text);
TREFOIL_ERROR(PragmaNeedsString, "_Pragma takes one string literal");
TREFOIL_ERROR(PragmaError, "pragma error: %0", Text);
TREFOIL_WARNING(InvalidDiagnosticPragma, "unknown-pragmas", "this diagnostic pragma is ignored: %0", Text);
TREFOIL_WARNING(UnknownWarningInPragma, "unknown-warning-option", "unknown warning option '%0'", Text);

TREFOIL_ERROR(UnterminatedConditional, "this conditional has no #endif");
TREFOIL_ERROR(NoConditional, "#%0 without #if", Text);
TREFOIL_ERROR(AfterElse, "#%0 after #else", Text);
TREFOIL_ERROR(FloatInCondition, "a preprocessor condition cannot hold a floating constant");
TREFOIL_ERROR(DivisionByZeroInCondition, "division by zero in a preprocessor condition");
TREFOIL_ERROR(UndefinedFunctionMacro, "function-like macro '%0' is not defined", const Name*);
TREFOIL_WARNING(UndefinedInCondition, "undef", "'%0' is not a macro, so it counts as 0", const Name*);

TREFOIL_ERROR(CannotEmbed, "cannot embed '%0': %1", Text, std::error_code);
TREFOIL_ERROR(UnknownEmbedParameter, "#embed has no parameter '%0'", Text);
TREFOIL_ERROR(RepeatedEmbedParameter, "the parameter '%0' of #embed is given twice", Text);
TREFOIL_ERROR(NegativeEmbedParameter, "the parameter '%0' of #embed cannot be negative", Text);

TREFOIL_ERROR(HeaderNotFound, "cannot find the header '%0'", Text);
TREFOIL_ERROR(HeaderUnreadable, "cannot read the header '%0': %1", Text, Text);
TREFOIL_ERROR(WideTextFile, "'%0' is saved as UTF-16 or UTF-32; save it as UTF-8", Text);

TREFOIL_ERROR(ReservedMacroName, "'%0' cannot be the name of a macro", const Name*);
TREFOIL_ERROR(DuplicateMacroParameter, "macro parameter '%0' appears twice", const Name*);
TREFOIL_ERROR(StringizeNeedsParameter, "'#' must be followed by a macro parameter");
TREFOIL_ERROR(PasteAtEdge, "'##' needs a token on each side");
TREFOIL_WARNING(MacroRedefined, "macro-redefined", "macro '%0' is redefined differently", const Name*);
TREFOIL_WARNING(BuiltinMacroChanged, "builtin-macro-redefined", "this changes the built-in macro '%0'",
                const Name*);
TREFOIL_NOTE(MacroDefinedHere, "macro '%0' is defined here", const Name*);
TREFOIL_ERROR(UnterminatedMacroCall, "the arguments of macro '%0' have no closing ')'", const Name*);
TREFOIL_ERROR(MacroArgumentCount, "wrong number of arguments for macro '%0': it takes %1 but is given %2",
              const Name*, Text, size_t);
TREFOIL_ERROR(InvalidPaste, "pasting %0 and %1 does not give one token", Token, Token);

} // namespace trefoil::c::msg
